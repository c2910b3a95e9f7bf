//===- ObjectEmitter.h - From LLVM IR to an object file ---------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_OBJECTEMITTER_H
#define PDOP_LIB_EXECUTION_OBJECTEMITTER_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace mlir::pdop {

/// Optimises `module`, and returns its object file.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
emitObject(llvm::Module &module, llvm::TargetMachine &machine);

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_OBJECTEMITTER_H
