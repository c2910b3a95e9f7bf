//===- StagedLoopNest.h - Transposing through a small buffer ----*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_EMIT_STAGEDLOOPNEST_H
#define PDOP_LIB_CODEGEN_EMIT_STAGEDLOOPNEST_H

#include "KernelFunction.h"

namespace mlir::pdop {

/// Like `emitTasks`, for a tile that is `staged`.
DimExpr emitStagedTasks(const KernelModel &model, KernelFunction &function);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_EMIT_STAGEDLOOPNEST_H
