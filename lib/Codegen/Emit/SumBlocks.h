//===- SumBlocks.h - Long sums that do not drift ----------------*- C++ -*-===//
//
// Adding n similar terms to one `f32` can lose 2e-8 * n of their sum. So a long
// sum starts again from zero for each block of terms, and adds up the blocks.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_CODEGEN_EMIT_SUMBLOCKS_H
#define PDOP_LIB_CODEGEN_EMIT_SUMBLOCKS_H

#include "KernelFunction.h"

namespace mlir::pdop {

/// How the steps of a loop are cut into blocks.
struct SumBlocks {
  /// Nothing if `loop` is short, or is no sum. One step covers `width` of its
  /// iterations. The blocks do not depend on a tile's place or its rows.
  static std::optional<SumBlocks> plan(const KernelModel &model,
                                       const Tile &tile, scf::ForOp loop,
                                       int64_t width = 1);

  /// Like `function.emitLoop`. Each call of `body` takes `stride` steps.
  SmallVector<Value> emit(KernelFunction &function, const DimExpr &begin,
                          const DimExpr &end, int64_t stride,
                          ValueRange initial,
                          KernelFunction::LoopBody body) const;

  /// A long block has a multiple of this many steps.
  static constexpr int64_t kLongestStride = 4;

  int64_t steps;
  /// Nothing if there may be so many that their total would drift too. What
  /// adding one to the total rounds off is then carried into the next.
  std::optional<int64_t> count;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_EMIT_SUMBLOCKS_H
