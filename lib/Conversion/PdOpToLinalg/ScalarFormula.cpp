//===- ScalarFormula.cpp - Coordinates as formulas ------------------------===//

#include "ScalarFormula.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::pdop;

static bool isFloatScalar(Scalar x) { return isa<FloatType>(x.getType()); }

Scalar Scalar::get(ScalarBuilder &builder, double number, Type type) {
  TypedAttr value;
  if (isa<FloatType>(type))
    value = builder.getFloatAttr(type, number);
  else
    value = builder.getIntegerAttr(type, static_cast<int64_t>(number));
  return {builder, builder.create<arith::ConstantOp>(value)};
}

Scalar Scalar::to(Type type) const {
  if (getType() == type)
    return *this;
  if (!getType().isIndex() && !type.isIndex())
    return {*builder, convertScalar(*builder, value, getType(), type)};
  // An index cast would make a true condition -1.
  if (isFloatScalar(*this) || isa<FloatType>(type) || getType().isInteger(1))
    return to(builder->getI64Type()).to(type);
  return {*builder, builder->create<arith::IndexCastOp>(type, value)};
}

template <typename Op, typename... Arguments>
static Scalar buildScalar(ScalarBuilder &b, Arguments... arguments) {
  return {b, b.createOrFold<Op>(arguments...)};
}

template <typename FloatOp, typename IndexOp>
static Scalar combineScalars(Scalar x, Value y) {
  if (!isFloatScalar(x))
    return buildScalar<IndexOp>(x.getBuilder(), Value(x), y);
  return buildScalar<FloatOp>(x.getBuilder(), Value(x), y);
}

/// Kernels can reason about a division by a constant index if it is affine.
template <typename FloatOp, typename IndexOp>
static Scalar divideScalars(Scalar x, Value y, AffineExprKind kind) {
  std::optional<int64_t> divisor = getConstantIntValue(y);
  if (!divisor || !x.getType().isIndex())
    return combineScalars<FloatOp, IndexOp>(x, y);
  ScalarBuilder &b = x.getBuilder();
  AffineExpr expr = getAffineBinaryOpExpr(kind, b.getAffineDimExpr(0),
                                          b.getAffineConstantExpr(*divisor));
  return buildScalar<affine::AffineApplyOp>(b, AffineMap::get(1, 0, expr),
                                            Value(x));
}

static Scalar compareScalars(Scalar x, Value y, arith::CmpFPredicate ofFloats,
                             arith::CmpIPredicate ofIndices) {
  if (!isFloatScalar(x))
    return buildScalar<arith::CmpIOp>(x.getBuilder(), ofIndices, Value(x), y);
  return buildScalar<arith::CmpFOp>(x.getBuilder(), ofFloats, Value(x), y);
}

Scalar pdop::operator+(Scalar x, Value y) {
  return combineScalars<arith::AddFOp, arith::AddIOp>(x, y);
}

Scalar pdop::operator-(Scalar x, Value y) {
  return combineScalars<arith::SubFOp, arith::SubIOp>(x, y);
}

Scalar pdop::operator*(Scalar x, Value y) {
  return combineScalars<arith::MulFOp, arith::MulIOp>(x, y);
}

Scalar pdop::operator/(Scalar x, Value y) {
  return divideScalars<arith::DivFOp, arith::DivUIOp>(x, y,
                                                      AffineExprKind::FloorDiv);
}

Scalar pdop::operator%(Scalar x, Value y) {
  return divideScalars<arith::RemFOp, arith::RemUIOp>(x, y,
                                                      AffineExprKind::Mod);
}

Scalar pdop::minimum(Scalar x, Value y) {
  return combineScalars<arith::MinimumFOp, arith::MinSIOp>(x, y);
}

Scalar pdop::maximum(Scalar x, Value y) {
  return combineScalars<arith::MaximumFOp, arith::MaxSIOp>(x, y);
}

Scalar pdop::operator<(Scalar x, Value y) {
  return compareScalars(x, y, arith::CmpFPredicate::OLT,
                        arith::CmpIPredicate::slt);
}

Scalar pdop::operator<=(Scalar x, Value y) {
  return compareScalars(x, y, arith::CmpFPredicate::OLE,
                        arith::CmpIPredicate::sle);
}

Scalar pdop::operator>=(Scalar x, Value y) {
  return compareScalars(x, y, arith::CmpFPredicate::OGE,
                        arith::CmpIPredicate::sge);
}

Scalar pdop::operator>(Scalar x, Value y) {
  return compareScalars(x, y, arith::CmpFPredicate::OGT,
                        arith::CmpIPredicate::sgt);
}

Scalar pdop::operator==(Scalar x, Value y) {
  return compareScalars(x, y, arith::CmpFPredicate::OEQ,
                        arith::CmpIPredicate::eq);
}

Scalar pdop::operator!=(Scalar x, Value y) {
  return compareScalars(x, y, arith::CmpFPredicate::UNE,
                        arith::CmpIPredicate::ne);
}

Scalar pdop::both(Scalar x, Value y) {
  return buildScalar<arith::AndIOp>(x.getBuilder(), Value(x), y);
}

Scalar pdop::operator||(Scalar x, Value y) {
  return buildScalar<arith::OrIOp>(x.getBuilder(), Value(x), y);
}

Scalar pdop::operator!(Scalar x) {
  return buildScalar<arith::XOrIOp>(x.getBuilder(), Value(x), Value(x.like(1)));
}

Scalar pdop::choose(Scalar condition, Value x, Value y) {
  return buildScalar<arith::SelectOp>(condition.getBuilder(), Value(condition),
                                      x, y);
}

Scalar pdop::absolute(Scalar x) {
  if (!isFloatScalar(x))
    return maximum(x, 0 - x);
  return buildScalar<math::AbsFOp>(x.getBuilder(), Value(x));
}

Scalar pdop::exponential(Scalar x) {
  return buildScalar<math::ExpOp>(x.getBuilder(), Value(x));
}

Scalar pdop::logOnePlus(Scalar x) {
  return buildScalar<math::Log1pOp>(x.getBuilder(), Value(x));
}

Scalar pdop::roundUp(Scalar x) {
  return buildScalar<math::CeilOp>(x.getBuilder(), Value(x));
}

Scalar pdop::roundDown(Scalar x) {
  return buildScalar<math::FloorOp>(x.getBuilder(), Value(x));
}

Scalar pdop::roundToEven(Scalar x) {
  return buildScalar<math::RoundEvenOp>(x.getBuilder(), Value(x));
}

Scalar pdop::roundAway(Scalar x) {
  return buildScalar<math::RoundOp>(x.getBuilder(), Value(x));
}

Scalar pdop::cosine(Scalar x) {
  return buildScalar<math::CosOp>(x.getBuilder(), Value(x));
}

Scalar pdop::sine(Scalar x) {
  return buildScalar<math::SinOp>(x.getBuilder(), Value(x));
}

Scalar pdop::squareRoot(Scalar x) {
  return buildScalar<math::SqrtOp>(x.getBuilder(), Value(x));
}

Scalar pdop::logarithmBase2(Scalar x) {
  return buildScalar<math::Log2Op>(x.getBuilder(), Value(x));
}
