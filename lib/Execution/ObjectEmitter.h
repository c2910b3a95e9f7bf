//===- ObjectEmitter.h - From LLVM IR to an object file ---------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_OBJECTEMITTER_H
#define PDOP_LIB_EXECUTION_OBJECTEMITTER_H

#include "PdOp/Execution/CompiledModel.h"

namespace llvm {
class Module;

} // namespace llvm

namespace mlir::pdop {

/// Optimises `module`, and returns its object file.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
emitObject(llvm::Module &module, const TargetCpu &cpu);

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_OBJECTEMITTER_H
