//===- ModelSource.cpp - What is to be compiled ---------------------------===//

#include "PdOp/Execution/ModelSource.h"

#include "PdOp/Import/ErrorCollector.h"
#include "PdOp/Import/Import.h"
#include "PdOp/Import/StoredIr.h"
#include "PdOp/Pipelines/Pipelines.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/HashBuilder.h"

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

/// MLIR would share the functions among the threads of the caller's context,
/// which are gone in a process that has forked.
static LogicalResult verifyOnThisThread(ModuleOp module) {
  for (Operation &op : module.getOps())
    if (failed(verify(&op)))
      return failure();
  return verify(module, /*verifyRecursively=*/false);
}

static llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
writeBytecode(ModuleOp module) {
  ErrorCollector errors(module.getContext());
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  if (failed(verifyOnThisThread(module)) ||
      failed(writeBytecodeToFile(module, stream)))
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

llvm::Expected<ModelSource> ModelSource::copy(ModuleOp original) {
  ModelSource source;
  if (llvm::Error error = writeBytecode(original).moveInto(source.bytecode))
    return error;
  return source;
}

uint64_t ModelSource::getWeightsFileSize() const {
  uint64_t size = 0;
  if (!files.weights || llvm::sys::fs::file_size(*files.weights, size))
    return 0;
  return size;
}

std::string ModelSource::computeDigest() const {
  llvm::HashBuilder<llvm::BLAKE3, llvm::endianness::little> digest;
  // A program without parameters needs no weights. If it does need a file that
  // cannot be read, parsing will say so.
  auto addFile = [&](StringRef path, FileKind kind) {
    auto file = llvm::expectedToOptional(readModelFile(path, kind));
    digest.add(file ? (*file)->getBuffer() : StringRef());
  };
  if (bytecode)
    digest.add(bytecode->getBuffer());
  else
    addFile(files.program, files.getProgramKind());
  if (files.weights)
    addFile(*files.weights, FileKind::Weights);
  return llvm::toHex(digest.final());
}

llvm::Expected<PrivateModule> ModelSource::parse() const {
  PrivateModule result;
  MLIRContext *context = result.context.get();
  ErrorCollector errors(context);
  result.module =
      bytecode
          ? readStoredIr(llvm::MemoryBuffer::getMemBuffer(*bytecode), context)
          : loadModel(files, context);
  if (!result.module)
    return errors.takeError();
  return result;
}
