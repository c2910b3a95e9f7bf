//===- LoopNestEmitter.h - The loops around a kernel's tiles ----*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_EMIT_LOOPNESTEMITTER_H
#define PDOP_LIB_CODEGEN_EMIT_LOOPNESTEMITTER_H

#include "KernelFunction.h"

namespace mlir::pdop {

/// Emits the loops over a range of a kernel's tasks, and returns how many tasks
/// there are in all. A task is a block of tiles at one index of the other
/// loops.
DimExpr emitTasks(const KernelModel &model, KernelFunction &function);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_EMIT_LOOPNESTEMITTER_H
