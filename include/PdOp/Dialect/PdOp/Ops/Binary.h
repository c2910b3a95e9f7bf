//===- Binary.h - Elementwise ops on several tensors ------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_BINARY_H
#define PDOP_DIALECT_PDOP_OPS_BINARY_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

namespace mlir::pdop {

/// A binary op whose `axis` says where its operand of lower rank starts.
template <typename ConcreteOp>
class AxisAligned : public OpTrait::TraitBase<ConcreteOp, AxisAligned> {};

/// An op that fails at run time if it divides an integer by zero.
template <typename ConcreteOp>
class Divides : public OpTrait::TraitBase<ConcreteOp, Divides> {};

/// Replaces each `axis` under `root` with trailing extents of 1. A pass calls
/// this before it assumes that the operands of elementwise ops end together.
void alignBinaryOperands(Operation *root);

} // namespace mlir::pdop

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Binary.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_BINARY_H
