//===- Manipulation.h - Ops that move elements ------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_MANIPULATION_H
#define PDOP_DIALECT_PDOP_OPS_MANIPULATION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h.inc"

namespace mlir::pdop {

/// The contents of `parts`, end to end, if all are followed.
std::optional<Dims> joinContents(ValueRange parts, ShapeContext &context);

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_OPS_MANIPULATION_H
