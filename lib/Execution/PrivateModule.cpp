//===- PrivateModule.cpp - A module in a context of its own ---------------===//

#include "PrivateModule.h"

#include "PdOp/Import/ErrorCollector.h"
#include "PdOp/Import/Import.h"
#include "PdOp/Pipelines/Pipelines.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"

using namespace mlir;
using namespace mlir::pdop;

PrivateModule::PrivateModule() {
  DialectRegistry registry;
  registerDialects(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  // The context's thread pool would hang in a process that has forked.
  context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
}

llvm::Expected<PrivateModule> PrivateModule::load(const ModelFiles &files) {
  PrivateModule result;
  ErrorCollector errors(result.context.get());
  result.module = loadModel(files, result.context.get());
  if (!result.module)
    return errors.takeError();
  return result;
}

llvm::Expected<PrivateModule> PrivateModule::readTrusted(StringRef bytecode) {
  PrivateModule result;
  ErrorCollector errors(result.context.get());
  ParserConfig config(result.context.get(), /*verifyAfterParse=*/false);
  result.module = parseSourceString<ModuleOp>(bytecode, config);
  if (!result.module)
    return errors.takeError();
  return result;
}
