//===- Pointwise.h - Convolutions that may be rearranged --------*- C++ -*-===//

#ifndef PDOP_LIB_TRANSFORMS_POINTWISE_H
#define PDOP_LIB_TRANSFORMS_POINTWISE_H

#include "PdOp/Dialect/PdOp/Ops/Convolution.h"

namespace mlir::pdop {

/// Whether `op` has one group, and a constant `f32` filter whose sums round
/// anyway. It may be null.
bool hasDenseInexactFilter(Conv2dOp op);

/// Whether, beyond that, it multiplies each pixel by a matrix.
bool isPointwise(Conv2dOp op);

} // namespace mlir::pdop

#endif // PDOP_LIB_TRANSFORMS_POINTWISE_H
