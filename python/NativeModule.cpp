//===- NativeModule.cpp - The extension module pdop._native ---------------===//
//
// Only what needs C++. The package checks its arguments and gives arrays their
// dtypes: here an array is unsigned integers of its elements' width, because
// the protocols for sharing arrays with NumPy have no bfloat16.
//
//===----------------------------------------------------------------------===//

#include "Interop.h"
#include "Scripting.h"

#include "PdOp/Execution/Compiler.h"
#include "PdOp/Execution/Model.h"
#include "PdOp/Execution/ModelImage.h"
#include "PdOp/Import/Import.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::python;

using InputArray = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;
using OutputArray = nb::ndarray<nb::numpy>;

static StringRef viewBytes(const nb::bytes &bytes) {
  return {bytes.c_str(), bytes.size()};
}

/// `weights` takes the place of the file that lies beside a Paddle program.
static ModelFiles findFiles(const nb::bytes &path,
                            const std::optional<nb::bytes> &weights) {
  ModelFiles files = valueOrThrow(findModelFiles(viewBytes(path)));
  if (weights && !files.weights)
    throw ModelError(makeFileError(
        files.program, "MLIR holds its own weights, and takes no others"));
  if (weights)
    files.weights = viewBytes(*weights).str();
  return files;
}

static nb::object loadIntoContext(const ModelFiles &files,
                                  const InputFacts &dims,
                                  nb::handle pyContext) {
  MLIRContext *context = unwrapPython(pyContext, mlirPythonCapsuleToContext);
  OwningOpRef<ModuleOp> module;
  runOrThrow(context, [&] {
    module = loadModel(files, context);
    return module ? stateInputFacts(*module, dims) : failure();
  });
  return fromCapsule("Module",
                     mlirPythonModuleToCapsule(wrap(module.release())));
}

/// The GIL keeps other threads from changing the module while it is copied.
static ModelSource copyModule(nb::handle module) {
  return valueOrThrow(
      ModelSource::copy(unwrapPython(module, mlirPythonCapsuleToModule)));
}

/// Uses up `source`.
static std::unique_ptr<Model>
compileAndLoad(ModelSource &source, const CompileOptions &options,
               const std::optional<CompileCache> &cache,
               CompileProgress &progress, int threads, int64_t memoryLimit) {
  nb::gil_scoped_release release;
  CompiledModel compiled =
      valueOrThrow(compileModel(std::move(source), options, cache, progress));
  return valueOrThrow(Model::load(std::move(compiled), threads, memoryLimit));
}

static nb::bytes writeImage(const Model &model) {
  ModelImage image = makeModelImage(model.getCompiled());
  auto bytes = nb::steal<nb::bytes>(PyBytes_FromStringAndSize(
      nullptr, static_cast<Py_ssize_t>(image.size())));
  if (!bytes.is_valid())
    throw nb::python_error();
  llvm::copy(image.trailer,
             llvm::copy(image.weights, PyBytes_AsString(bytes.ptr())));
  return bytes;
}

static std::unique_ptr<Model> loadImage(const nb::bytes &bytes, int threads,
                                        int64_t memoryLimit) {
  StringRef image = viewBytes(bytes);
  nb::gil_scoped_release release;
  CompiledModel compiled =
      valueOrThrow(readModelImage(image.size(), [&](MutableArrayRef<char> to) {
        llvm::copy(image, to.begin());
        return true;
      }));
  return valueOrThrow(Model::load(std::move(compiled), threads, memoryLimit));
}

static OutputArray giveToNumPy(pdrt::Output output, const TensorSpec &spec) {
  void *data = output.data.get();
  nb::capsule owner(new pdrt::Buffer(std::move(output.data)),
                    [](void *buffer) noexcept {
                      delete static_cast<pdrt::Buffer *>(buffer);
                    });
  SmallVector<size_t> shape(output.shape.begin(), output.shape.end());
  nb::dlpack::dtype bits{static_cast<uint8_t>(nb::dlpack::dtype_code::UInt),
                         static_cast<uint8_t>(spec.elementBytes * 8),
                         /*lanes=*/1};
  return {data, shape.size(), shape.data(), owner, /*strides=*/nullptr, bits};
}

static std::pair<std::vector<OutputArray>, std::vector<pdrt::ProfileEvent>>
runModel(const Model &model, const std::vector<InputArray> &arrays,
         bool profile) {
  std::vector<pdrt::Input> inputs;
  inputs.reserve(arrays.size());
  for (const InputArray &array : arrays)
    inputs.push_back(
        {array.data(), {array.shape_ptr(), array.shape_ptr() + array.ndim()}});

  pdrt::RunResult result;
  {
    nb::gil_scoped_release release;
    result = valueOrThrow(model.run(inputs, profile));
  }

  std::vector<OutputArray> outputs;
  for (auto [output, spec] :
       llvm::zip_equal(result.outputs, model.getSignature().outputs))
    outputs.push_back(giveToNumPy(std::move(output), spec));
  return {std::move(outputs), std::move(result.profile)};
}

NB_MODULE(_native, m) {
  // A model that a script still holds at exit is no leak worth a warning.
  nb::set_leak_warnings(false);

  nb::exception<ModelError> error(m, "Error");
  error.attr("__module__") = "pdop";
  error.attr("__doc__") = "A model could not be loaded, compiled or run.";

  nb::enum_<Backend>(m, "Backend")
      .value("auto", Backend::Auto)
      .value("linalg", Backend::Linalg)
      .value("onednn", Backend::OneDNN);

  using Bound = std::optional<int64_t>;
  nb::class_<DimSpec>(m, "DimSpec")
      .def(nb::init<std::string, Bound, Bound, Bound>(), nb::arg(),
           nb::arg().none(), nb::arg().none(), nb::arg().none());

  nb::class_<CompileOptions>(m, "CompileOptions")
      .def(nb::init<Backend, std::string, InputFacts>());

  nb::class_<CompileCache>(m, "CompileCache")
      .def(nb::new_([](const nb::bytes &folder, uint64_t byteLimit) {
        return CompileCache(viewBytes(folder).str(), byteLimit);
      }));

  nb::class_<CompileProgress>(m, "CompileProgress")
      .def(nb::init<>())
      .def_prop_ro("stage", [](const CompileProgress &progress) {
        return llvm::to_underlying(progress.stage.load());
      });

  nb::class_<ModelFiles>(m, "ModelFiles")
      .def(nb::new_(&findFiles), nb::arg(), nb::arg().none());

  nb::class_<ModelSource>(m, "ModelSource")
      .def(nb::init<ModelFiles>())
      .def_static("copy", copyModule);

  nb::class_<TensorSpec>(m, "TensorSpec")
      .def_ro("name", &TensorSpec::name)
      .def_ro("shape", &TensorSpec::shape)
      .def_ro("dtype", &TensorSpec::dtype);

  nb::class_<pdrt::ProfileEvent>(m, "ProfileEvent")
      .def_prop_ro("label",
                   [](const pdrt::ProfileEvent &event) {
                     return toValidUtf8(event.label);
                   })
      .def_ro("implementation", &pdrt::ProfileEvent::implementation)
      .def_ro("seconds", &pdrt::ProfileEvent::seconds)
      .def_ro("start", &pdrt::ProfileEvent::start)
      .def_prop_ro(
          "flops",
          [](const pdrt::ProfileEvent &event) { return event.cost.flops; })
      .def_prop_ro("bytes", [](const pdrt::ProfileEvent &event) {
        return event.cost.bytes;
      });

  nb::class_<Model>(m, "Model")
      .def_prop_ro(
          "inputs",
          [](const Model &model) { return model.getSignature().inputs; })
      .def_prop_ro(
          "outputs",
          [](const Model &model) { return model.getSignature().outputs; })
      .def_prop_ro(
          "threads",
          [](const Model &model) { return model.getSession().getThreads(); })
      .def_prop_ro("working_memory",
                   [](const Model &model) {
                     return model.getSession().getWorkingMemory();
                   })
      .def_prop_ro(
          "from_cache",
          [](const Model &model) { return model.getCompiled().isFromCache; })
      .def("release_memory",
           [](const Model &model) { model.getSession().releaseMemory(); })
      .def("write_image", writeImage)
      .def("run", runModel);

  m.def("register_dialects", [](nb::handle registry) {
    registerDialects(
        *unwrapPython(registry, mlirPythonCapsuleToDialectRegistry));
  });
  m.def("register_passes", registerPasses);
  defineScripting(m);
  m.def("load", loadIntoContext);
  m.def("compile", compileAndLoad, nb::arg(), nb::arg(), nb::arg().none(),
        nb::arg(), nb::arg(), nb::arg());
  m.def("load_image", loadImage);
}
