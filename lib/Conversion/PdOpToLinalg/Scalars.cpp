//===- Scalars.cpp - Arithmetic inside linalg ops -------------------------===//

#include "Scalars.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

bool pdop::isUnsignedElement(Type type) {
  return type.isUnsignedInteger() || type.isInteger(1);
}

Type pdop::getSignless(Type type) {
  if (!type.isUnsignedInteger())
    return type;
  return IntegerType::get(type.getContext(), type.getIntOrFloatBitWidth());
}

Type pdop::getComputeType(Type type) {
  return type.isF16() || type.isBF16() ? FloatType::getF32(type.getContext())
                                       : type;
}

Type pdop::getSumType(Type type) {
  return isa<FloatType>(type) ? FloatType::getF64(type.getContext()) : type;
}

Value pdop::castSignedness(ScalarBuilder &b, Value scalar, Type type) {
  if (scalar.getType() == type)
    return scalar;
  return b.create<UnrealizedConversionCastOp>(type, scalar).getResult(0);
}

/// A NaN or a number out of range gives the least integer, as in Paddle on x86.
/// `arith.fptosi` leaves that undefined, so folding it could give anything.
static Value truncateToInteger(ScalarBuilder &b, Value number, Type type) {
  int digits = static_cast<int>(type.getIntOrFloatBitWidth()) - 1;
  Value limit = b.create<arith::ConstantOp>(
      b.getFloatAttr(number.getType(), std::ldexp(1.0, digits)));
  Value fits = b.create<arith::CmpFOp>(arith::CmpFPredicate::OLT,
                                       b.create<math::AbsFOp>(number), limit);
  Value integer = b.create<arith::FPToSIOp>(type, number);
  return b.create<arith::SelectOp>(
      fits, integer, b.create<arith::ConstantOp>(getLowest(type)));
}

Value pdop::convertScalar(ScalarBuilder &b, Value scalar, Type from, Type to) {
  Type target = getSignless(to);
  if (scalar.getType() == target)
    return scalar;
  if (Type wide = getComputeType(from); wide != from)
    return convertScalar(b, b.create<arith::ExtFOp>(wide, scalar), wide, to);
  if (Type wide = getComputeType(to); wide != to)
    return b.create<arith::TruncFOp>(to, convertScalar(b, scalar, from, wide));

  bool fromFloat = isa<FloatType>(from);
  if (to.isInteger(1)) {
    Value zero = b.create<arith::ConstantOp>(getZero(from));
    if (fromFloat)
      return b.create<arith::CmpFOp>(arith::CmpFPredicate::UNE, scalar, zero);
    return b.create<arith::CmpIOp>(arith::CmpIPredicate::ne, scalar, zero);
  }
  bool widens = to.getIntOrFloatBitWidth() > from.getIntOrFloatBitWidth();
  if (fromFloat && isa<FloatType>(to)) {
    if (widens)
      return b.create<arith::ExtFOp>(to, scalar);
    return b.create<arith::TruncFOp>(to, scalar);
  }
  if (fromFloat) {
    // Narrow integers wrap, as they do in C on x86.
    Type whole = b.getIntegerType(std::max(32U, to.getIntOrFloatBitWidth()));
    return convertScalar(b, truncateToInteger(b, scalar, whole), whole, to);
  }
  if (isa<FloatType>(to)) {
    if (isUnsignedElement(from))
      return b.create<arith::UIToFPOp>(to, scalar);
    return b.create<arith::SIToFPOp>(to, scalar);
  }
  if (!widens)
    return b.create<arith::TruncIOp>(target, scalar);
  if (isUnsignedElement(from))
    return b.create<arith::ExtUIOp>(target, scalar);
  return b.create<arith::ExtSIOp>(target, scalar);
}

template <typename FloatOp, typename SignedOp, typename UnsignedOp = SignedOp>
static Value buildByType(ScalarBuilder &b, Type type, Value lhs, Value rhs) {
  if (isa<FloatType>(type))
    return b.create<FloatOp>(lhs, rhs);
  if (isUnsignedElement(type))
    return b.create<UnsignedOp>(lhs, rhs);
  return b.create<SignedOp>(lhs, rhs);
}

Value pdop::buildArithmetic(ScalarBuilder &b, Arithmetic kind, Type type,
                            Value lhs, Value rhs) {
  using namespace arith;
  switch (kind) {
  case Arithmetic::Add:
    if (type.isInteger(1))
      return b.create<OrIOp>(lhs, rhs);
    return buildByType<AddFOp, AddIOp>(b, type, lhs, rhs);
  case Arithmetic::Subtract:
    return buildByType<SubFOp, SubIOp>(b, type, lhs, rhs);
  case Arithmetic::Multiply:
    return buildByType<MulFOp, MulIOp>(b, type, lhs, rhs);
  case Arithmetic::Divide:
    return b.create<DivFOp>(lhs, rhs);
  case Arithmetic::Maximum:
    return buildByType<MaximumFOp, MaxSIOp, MaxUIOp>(b, type, lhs, rhs);
  case Arithmetic::Minimum:
    return buildByType<MinimumFOp, MinSIOp, MinUIOp>(b, type, lhs, rhs);
  case Arithmetic::MaxNumber:
    return buildByType<MaxNumFOp, MaxSIOp, MaxUIOp>(b, type, lhs, rhs);
  case Arithmetic::MinNumber:
    return buildByType<MinNumFOp, MinSIOp, MinUIOp>(b, type, lhs, rhs);
  }
  llvm_unreachable("unknown arithmetic");
}

Value pdop::buildIndex(ScalarBuilder &b, int64_t value) {
  return b.create<arith::ConstantIndexOp>(value);
}

Value pdop::convertIndex(ScalarBuilder &b, Value index, Type type) {
  Type i64 = b.getI64Type();
  return convertScalar(b, b.create<arith::IndexCastOp>(i64, index), i64, type);
}

TypedAttr pdop::getZero(Type type) {
  return Builder(type.getContext()).getZeroAttr(getSignless(type));
}

TypedAttr pdop::getLowest(Type type) {
  if (auto floatType = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat::getInf(floatType.getFloatSemantics(),
                                                /*Negative=*/true));
  if (isUnsignedElement(type))
    return getZero(type);
  return IntegerAttr::get(
      type, APInt::getSignedMinValue(type.getIntOrFloatBitWidth()));
}

TypedAttr pdop::getHighest(Type type) {
  if (auto floatType = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat::getInf(floatType.getFloatSemantics()));
  unsigned width = type.getIntOrFloatBitWidth();
  return IntegerAttr::get(getSignless(type),
                          isUnsignedElement(type)
                              ? APInt::getMaxValue(width)
                              : APInt::getSignedMaxValue(width));
}
