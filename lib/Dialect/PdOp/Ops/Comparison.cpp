//===- Comparison.cpp - Making and using booleans -------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Comparison.h"

#include "PdOp/Dialect/PdOp/Formula.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

static LogicalResult inferPredicate(ValueRange operands,
                                    ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(operands);
  if (failed(type))
    return failure();
  return context.addResult(IntegerType::get(type->getContext(), 1),
                           context.broadcastOperands(operands));
}

static LogicalResult inferBooleansLike(Value x, ShapeContext &context) {
  return context.addResult(IntegerType::get(x.getContext(), 1),
                           context.getShape(x));
}

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Comparison.cpp.inc"

void pdop::detail::registerComparisonOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Comparison.cpp.inc"
      >();
}

LogicalResult LogicalNotOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBooleansLike(op.getX(), context);
}

LogicalResult WhereOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType({op.getX(), op.getY()});
  if (failed(type))
    return failure();
  return context.addResult(*type, context.broadcastOperands(op.getOperands()));
}

unsigned WhereOp::getNumLayoutOperands() { return 3; }

//===----------------------------------------------------------------------===//
// isnan, isinf and isfinite
//===----------------------------------------------------------------------===//

SmallVector<Value> IsNanOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  return {notEqual(x, x)};
}

SmallVector<Value> IsInfOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  return {isa<FloatType>(x.getElementType()) ? equal(abs(x), HUGE_VAL)
                                             : notEqual(x, x)};
}

SmallVector<Value> IsFiniteOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  return {isa<FloatType>(x.getElementType()) ? abs(x) < HUGE_VAL : equal(x, x)};
}

//===----------------------------------------------------------------------===//
// isclose and allclose
//===----------------------------------------------------------------------===//

template <typename Adaptor>
static void requireComparable(Adaptor op, ShapeContext &context) {
  (void)context.getElementType({op.getX(), op.getY()});
  context.requireSameShape(op.getX(), op.getY(), "'x' and 'y'");
  for (Value tolerance : {op.getRtol(), op.getAtol()})
    context.requireEqual(product(context.getShape(tolerance)), 1,
                         "needs one element in each tolerance");
}

LogicalResult IsCloseOp::inferShapes(Adaptor op, ShapeContext &context) {
  requireComparable(op, context);
  return inferBooleansLike(op.getX(), context);
}

unsigned IsCloseOp::getNumLayoutOperands() { return 2; }

SmallVector<Value> IsCloseOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  if (!isa<FloatType>(x.getElementType()))
    x = x.to(formula.getBuilder().getF64Type());
  Type type = x.getElementType();
  Tensor y = formula(getY()).to(type);
  Tensor rtol = toScalar(formula(getRtol())).to(type);
  Tensor atol = toScalar(formula(getAtol())).to(type);
  Tensor distance = abs(x - y);
  Tensor isWithin = distance <= atol + rtol * abs(y);
  Tensor isNear = logicalAnd(isWithin, distance < HUGE_VAL);
  Tensor isClose = logicalOr(isNear, equal(x, y));
  if (!getEqualNan())
    return {isClose};
  Tensor isNan = notEqual(x, x);
  return {logicalOr(isClose, logicalAnd(isNan, notEqual(y, y)))};
}

LogicalResult AllCloseOp::inferShapes(Adaptor op, ShapeContext &context) {
  requireComparable(op, context);
  return context.addResult(IntegerType::get(op.getX().getContext(), 1), {});
}

SmallVector<Value> AllCloseOp::decompose(Formula &formula) {
  Tensor isClose = formula.create<IsCloseOp>(getX(), getY(), getRtol(),
                                             getAtol(), getEqualNan());
  Tensor flags = isClose.to(formula.getBuilder().getI32Type());
  return {notEqual(reduceMin(flags, {}, /*keepdim=*/false), 0)};
}
