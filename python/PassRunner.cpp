//===- PassRunner.cpp - Running passes by name, and watching them ---------===//

#include "Scripting.h"

#include "PdOp/Pipelines/Pipelines.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/ScopeExit.h"

#include <nanobind/stl/string.h>

#include <exception>

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::python;

namespace {

/// Tells Python the name of each pass that has run, however deep in a pipeline.
class PassObserver : public PassInstrumentation {
public:
  PassObserver(nb::handle callback, std::exception_ptr &error)
      : callback(callback), error(error) {}

  void runAfterPass(Pass *pass, Operation *) override {
    // The adaptors that nest pass managers have no name.
    if (error || pass->getArgument().empty())
      return;
    // An exception must not unwind through MLIR.
    try {
      callback(pass->getArgument().str());
    } catch (...) {
      error = std::current_exception();
    }
  }

private:
  nb::handle callback;
  std::exception_ptr &error;
};

} // namespace

/// Parses one pass or pipeline. One for functions runs on each function.
static std::unique_ptr<PassManager> parseStep(const std::string &text,
                                              MLIRContext *context) {
  std::string problem;
  llvm::raw_string_ostream problemStream(problem);
  auto passes = std::make_unique<PassManager>(context, "builtin.module");
  if (succeeded(parsePassPipeline(text, *passes, problemStream)))
    return passes;
  passes->clear();
  if (StringRef(problem).contains("restricted to 'func.func'")) {
    problem.clear();
    if (succeeded(
            parsePassPipeline(text, passes->nest("func.func"), problemStream)))
      return passes;
  }
  throw ModelError(llvm::createStringError(StringRef(problem).trim()));
}

static void runStep(nb::handle pyModule, const std::string &text,
                    nb::handle afterEachPass) {
  Operation *module = toOp(pyModule);
  MLIRContext *context = module->getContext();
  // The context may be older than our entries in Python's registry.
  DialectRegistry registry;
  registerDialects(registry);
  context->appendDialectRegistry(registry);

  // The observer needs the GIL, and reads the whole module.
  bool wasThreaded = context->isMultithreadingEnabled();
  context->disableMultithreading();
  auto restore = llvm::make_scope_exit(
      [&] { context->enableMultithreading(wasThreaded); });

  std::exception_ptr callbackError;
  std::unique_ptr<PassManager> passes = parseStep(text, context);
  passes->addInstrumentation(
      std::make_unique<PassObserver>(afterEachPass, callbackError));
  runOrThrow(context, [&] { return passes->run(module); });
  if (callbackError)
    std::rethrow_exception(callbackError);
}

void python::definePassRunner(nb::module_ &m) {
  m.def("check_step", [](nb::handle module, const std::string &text) {
    parseStep(text, toOp(module)->getContext());
  });
  m.def("run_step", runStep);
}
