//===- AxisMap.h - Tensors as oneDNN wants them -----------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOONEDNN_AXISMAP_H
#define PDOP_LIB_CONVERSION_PDOPTOONEDNN_AXISMAP_H

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dims/DimExpr.h"

namespace mlir::pdop {

/// Permutes a tensor's axes, and adds or drops axes of extent 1.
struct AxisMap {
  static constexpr int64_t kUnit = -1;

  static AxisMap getIdentity(int64_t rank);

  /// The same map for a tensor that lacks the first `count` axes, as the
  /// operand of a broadcast may.
  AxisMap dropLeadingSources(int64_t count) const;
  /// The way back, for a map that drops no axis.
  AxisMap invert() const;

  Dims apply(ArrayRef<DimExpr> shape) const;
  Tensor apply(Tensor tensor) const;

  /// For each axis of the result, the axis it comes from, or `kUnit`.
  SmallVector<int64_t> sources;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOONEDNN_AXISMAP_H
