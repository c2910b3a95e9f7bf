//===- StagedLoopNest.h - Transposing through a small buffer ----*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_STAGEDLOOPNEST_H
#define PDOP_LIB_CODEGEN_STAGEDLOOPNEST_H

#include "KernelFunction.h"

namespace mlir::pdop {

/// Whether the kernel has rows, and one result that is dense along its columns.
bool canStage(const KernelModel &model);

/// Like `emitTasks`, for a tile that is `staged`.
DimExpr emitStagedTasks(const KernelModel &model, KernelFunction &function);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_STAGEDLOOPNEST_H
