//===- PrivateModule.cpp - A module in its own context --------------------===//

#include "PdOp/Execution/Compiler.h"

#include "PdOp/Import/ErrorCollector.h"
#include "PdOp/Import/Import.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/Support/SourceMgr.h"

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

llvm::Expected<PrivateModule> PrivateModule::load(StringRef path) {
  PrivateModule result;
  ErrorCollector errors(result.context.get());
  result.module = loadModel(path, result.context.get());
  if (!result.module)
    return errors.takeError();
  return result;
}

static llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
writeBytecode(ModuleOp module) {
  ErrorCollector errors(module.getContext());
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  if (failed(verify(module)) || failed(writeBytecodeToFile(module, stream)))
    return errors.takeError();

  // The reader needs the buffer aligned at least like the resources in it.
  constexpr uint64_t pageSize = 4096;
  std::unique_ptr<llvm::WritableMemoryBuffer> buffer =
      llvm::WritableMemoryBuffer::getNewUninitMemBuffer(bytes.size(), "module",
                                                        llvm::Align(pageSize));
  if (!buffer)
    return llvm::createStringError("not enough memory to copy the module");
  llvm::copy(bytes, buffer->getBufferStart());
  return std::move(buffer);
}

llvm::Expected<PrivateModule> PrivateModule::copy(ModuleOp original) {
  auto bytecode = writeBytecode(original);
  if (!bytecode)
    return bytecode.takeError();
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(*bytecode), llvm::SMLoc());

  PrivateModule result;
  ErrorCollector errors(result.context.get());
  result.module = parseSourceFile<ModuleOp>(sources, result.context.get());
  if (!result.module)
    return errors.takeError();
  return result;
}
