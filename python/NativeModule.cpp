//===- NativeModule.cpp - The extension module behind scripting -----------===//
//
// It works on the IR of upstream's `mlir` package. libpdop has an MLIR of its
// own, so a module reaches the compiler as bytecode.
//
//===----------------------------------------------------------------------===//

#include "Interop.h"
#include "Scripting.h"

#include "PdOp/Execution/InputFacts.h"
#include "PdOp/Import/Import.h"
#include "PdOp/Pipelines/Pipelines.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/Verifier.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::python;

static StringRef viewBytes(const nb::bytes &bytes) {
  return {bytes.c_str(), bytes.size()};
}

static nb::object loadIntoContext(const nb::bytes &path,
                                  const std::optional<nb::bytes> &weights,
                                  const InputFacts &dims,
                                  nb::handle pyContext) {
  ModelFiles files = valueOrThrow(findModelFiles(
      viewBytes(path), llvm::transformOptional(weights, viewBytes)));
  MLIRContext *context = unwrapPython(pyContext, mlirPythonCapsuleToContext);
  OwningOpRef<ModuleOp> module;
  runOrThrow(context, [&] {
    module = loadModel(files, context);
    return module ? stateInputFacts(*module, dims) : failure();
  });
  return fromCapsule("Module",
                     mlirPythonModuleToCapsule(wrap(module.release())));
}

/// MLIR would share the functions among the threads of the caller's context,
/// which are gone in a process that has forked.
static LogicalResult verifyOnThisThread(ModuleOp module) {
  for (Operation &op : module.getOps())
    if (failed(verify(&op)))
      return failure();
  return verify(module, /*verifyRecursively=*/false);
}

/// The GIL keeps other threads from changing the module meanwhile.
static nb::bytes writeBytecode(nb::handle pyModule) {
  ModuleOp module = unwrapPython(pyModule, mlirPythonCapsuleToModule);
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  runOrThrow(module.getContext(), [&] {
    return failure(failed(verifyOnThisThread(module)) ||
                   failed(writeBytecodeToFile(module, stream)));
  });
  return nb::bytes(bytes.data(), bytes.size());
}

static void raiseModelError(const std::exception_ptr &thrown, void *type) {
  try {
    std::rethrow_exception(thrown);
  } catch (const ModelError &error) {
    PyErr_SetString(static_cast<PyObject *>(type), error.what());
  }
}

NB_MODULE(_native, m) {
  // What a script still holds at exit is no leak worth a warning.
  nb::set_leak_warnings(false);
  nb::object error = nb::module_::import_("pdop._error").attr("Error");
  nb::register_exception_translator(raiseModelError, error.release().ptr());

  using Bound = std::optional<int64_t>;
  nb::class_<DimSpec>(m, "DimSpec")
      .def(nb::init<std::string, Bound, Bound, Bound>(), nb::arg(),
           nb::arg().none(), nb::arg().none(), nb::arg().none());

  m.def("register_dialects", [](nb::handle registry) {
    registerDialects(
        *unwrapPython(registry, mlirPythonCapsuleToDialectRegistry));
  });
  m.def("register_passes", registerPasses);
  m.def("load", loadIntoContext, nb::arg(), nb::arg().none(), nb::arg(),
        nb::arg());
  m.def("write_bytecode", writeBytecode);
  defineScripting(m);
}
