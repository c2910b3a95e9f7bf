//===- Primitives.h - The ops that oneDNN has primitives for ----*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOONEDNN_PRIMITIVES_H
#define PDOP_LIB_CONVERSION_PDOPTOONEDNN_PRIMITIVES_H

#include "PdOp/Conversion/LoweredShapes.h"

namespace mlir::pdop {

/// Whether oneDNN computes `op` as Paddle does, for every shape it may have.
bool hasOneDNNPrimitive(Operation *op, ShapeTable &shapes);

/// Moves the uses of such an op, or of its epilogue, to a `onednn` op, and
/// dissolves the `pd_op.fused` that it may be in. Leaves dead ops behind.
void replaceWithOneDNNPrimitive(Operation *op, LoweredShapes &shapes);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOONEDNN_PRIMITIVES_H
