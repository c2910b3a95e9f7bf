//===- Interfaces.h - What ops say about themselves -------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_INTERFACES_H
#define PDOP_DIALECT_PDOP_INTERFACES_H

#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Dialect/PdOp/LayoutPolicy.h"
#include "PdOp/Dims/ShapeContext.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::pdop {

class Formula;

struct ChannelAxes {
  int64_t weights;
  int64_t result;
};

/// Each element of the result depends on the operands' elements at the same
/// place, after broadcasting.
template <typename ConcreteOp>
class Elementwise : public OpTrait::TraitBase<ConcreteOp, Elementwise> {};

/// A composite op whose parts the graph's passes should see, because they fold
/// into weights or hold matrix products.
template <typename ConcreteOp>
class DecomposedEarly : public OpTrait::TraitBase<ConcreteOp, DecomposedEarly> {
};

/// Paddle's files may give this op's results the wrong rank or element type.
template <typename ConcreteOp>
class Misdeclared : public OpTrait::TraitBase<ConcreteOp, Misdeclared> {};

/// An op that Paddle lacks, and so no model's file may have.
template <typename ConcreteOp>
class Internal : public OpTrait::TraitBase<ConcreteOp, Internal> {};

/// An op that every backend lowers, and that decomposition ends at.
template <typename ConcreteOp>
class Primitive : public OpTrait::TraitBase<ConcreteOp, Primitive> {};

/// Derives the op's interface methods from its static `inferShapes`.
template <typename ConcreteOp>
class ShapeRule : public OpTrait::TraitBase<ConcreteOp, ShapeRule> {};

/// Counts an axis from the front. It must be in range.
inline int64_t normalizeAxis(int64_t axis, int64_t rank) {
  return axis < 0 ? axis + rank : axis;
}

inline int64_t getRank(Value tensor) {
  return cast<RankedTensorType>(tensor.getType()).getRank();
}

/// The result types that the shape rule gives an op that is not verified yet.
FailureOr<SmallVector<Type>> inferDraftTypes(Operation *draft);

namespace detail {
LogicalResult verifyShapeRule(Operation *op);
LogicalResult inferTypes(StringRef opName, std::optional<Location> loc,
                         function_ref<LogicalResult(ShapeContext &)> rule,
                         SmallVectorImpl<Type> &types);
LogicalResult reifyShapes(Operation *op, OpBuilder &builder,
                          ReifiedRankedShapedTypeDims &shapes);
SmallVector<int64_t> getIntegers(ArrayAttr list);
} // namespace detail

} // namespace mlir::pdop

#include "PdOp/Dialect/PdOp/Interfaces.h.inc"

#endif // PDOP_DIALECT_PDOP_INTERFACES_H
