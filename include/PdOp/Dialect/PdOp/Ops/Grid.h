//===- Grid.h - Ops that count along axes -----------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_GRID_H
#define PDOP_DIALECT_PDOP_OPS_GRID_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Grid.h.inc"

namespace mlir::pdop {

class Tensor;

/// The `i64` numbers from 0 up to `end`, which has one element.
Tensor arange(Tensor end);

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_OPS_GRID_H
