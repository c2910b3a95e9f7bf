//===- Translate.cpp - pd-translate, from Paddle's files to pd_op ---------===//
//
// Not built on `mlirTranslateMain`, which takes exactly one file: a model is
// two, and may be named by its folder.
//
//===----------------------------------------------------------------------===//

#include "MainFunction.h"

#include "PdOp-c/Tools.h"
#include "PdOp/Dialect/PdOp/Printable.h"
#include "PdOp/Import/ErrorCollector.h"
#include "PdOp/Import/Import.h"
#include "mlir/IR/AsmState.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
namespace cl = llvm::cl;

namespace {
struct Options {
  cl::OptionCategory category{"Translation options"};
  cl::opt<std::string> model{
      "import-paddle", cl::Required, cl::value_desc("path"), cl::cat(category),
      cl::desc("The model: its folder, its .json file, or its files' stem")};
  cl::list<std::string> mainInputs{
      "main-input", cl::value_desc("name=file.npy"), cl::cat(category),
      cl::desc("Add a main that runs the model on this input and prints the "
               "results; give one for each input")};
  cl::opt<std::string> output{"o", cl::init("-"), cl::value_desc("file"),
                              cl::cat(category), cl::desc("The output file")};
};
} // namespace

static OpPrintingFlags getPrintingFlags() {
  OpPrintingFlags flags;
  // Locations name the layers in later tools' errors, so they are on by
  // default.
  if (cl::getRegisteredOptions()["mlir-print-debuginfo"]->getNumOccurrences() ==
      0)
    flags.enableDebugInfo();
  return flags;
}

/// LLVM brings hundreds of options that do nothing here.
static void hideUnrelatedOptions(const cl::OptionCategory &category) {
  for (auto &[name, option] : cl::getRegisteredOptions())
    if (!llvm::is_contained(option->Categories, &category) &&
        !name.starts_with("mlir-") && name != "help")
      option->setHiddenFlag(cl::ReallyHidden);
}

static llvm::Error translate(const Options &options) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  pdop::ErrorCollector errors(&context);
  OwningOpRef<ModuleOp> module = pdop::loadModel(options.model, &context);
  if (!module)
    return errors.takeError();
  if (!options.mainInputs.empty())
    if (llvm::Error error = pdop::addMainFunction(*module, options.mainInputs))
      return llvm::createStringError(
          pdop::makePrintable(toString(std::move(error))));

  return llvm::writeToOutput(options.output, [&](llvm::raw_ostream &os) {
    module->print(os, getPrintingFlags());
    os << '\n';
    return llvm::Error::success();
  });
}

int pdop_translate_main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  Options options;
  registerAsmPrinterCLOptions();
  hideUnrelatedOptions(options.category);
  cl::ParseCommandLineOptions(argc, argv,
                              "Translates a Paddle model to pd_op IR\n");

  if (llvm::Error error = translate(options)) {
    llvm::WithColor::error(llvm::errs(), "pd-translate")
        << toString(std::move(error)) << '\n';
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
