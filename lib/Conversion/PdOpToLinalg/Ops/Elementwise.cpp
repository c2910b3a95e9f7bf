//===- Elementwise.cpp - Lowering arithmetic and elementary functions -----===//

#include "Elementwise.h"

#include "Isolated.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Unary.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

Value pdop::lowerElementwise(
    Operation *op, Lowering &lowering,
    function_ref<Value(ScalarBuilder &, Type, ValueRange)> body) {
  Type type = getElementTypeOrSelf(op->getOperand(0));
  Type resultType = getElementTypeOrSelf(op->getResult(0));
  Type wide = getComputeType(isa<FloatType>(resultType) ? resultType : type);
  return lowerBroadcast(
      op, lowering, [&](ScalarBuilder &b, ValueRange elements) {
        SmallVector<Value> operands;
        for (Value element : elements)
          operands.push_back(convertScalar(b, element, type, wide));
        return convertScalar(b, body(b, wide, operands), wide, resultType);
      });
}

Value pdop::buildNumber(ScalarBuilder &b, Type type, int64_t number) {
  if (isa<FloatType>(type))
    return b.create<arith::ConstantOp>(
        b.getFloatAttr(type, static_cast<double>(number)));
  return b.create<arith::ConstantOp>(
      b.getIntegerAttr(getSignless(type), number));
}

template <Arithmetic Kind>
static Value lowerArithmetic(Operation *op, Lowering &lowering) {
  return lowerElementwise(op, lowering,
                          [](ScalarBuilder &b, Type type, ValueRange x) {
                            return buildArithmetic(b, Kind, type, x[0], x[1]);
                          });
}

static Value lowerAbs(Operation *op, Lowering &lowering) {
  Type type = getElementTypeOrSelf(op->getOperand(0));
  if (isUnsignedElement(type))
    return op->getOperand(0);
  return isa<FloatType>(type) ? lowerToScalarOp<math::AbsFOp>(op, lowering)
                              : lowerToScalarOp<math::AbsIOp>(op, lowering);
}

template <typename MathOp>
static Value lowerRounding(Operation *op, Lowering &lowering) {
  Value x = op->getOperand(0);
  return isa<FloatType>(getElementTypeOrSelf(x))
             ? lowerToScalarOp<MathOp>(op, lowering)
             : x;
}

static Value lowerCopySign(Operation *op, Lowering &lowering) {
  return lowerElementwise(
      op, lowering, [](ScalarBuilder &b, Type type, ValueRange x) -> Value {
        using namespace arith;
        if (isa<FloatType>(type))
          return b.create<math::CopySignOp>(x);
        if (isUnsignedElement(type))
          return x[0];
        Value zero = buildNumber(b, type, 0);
        Value signsDiffer =
            b.create<CmpIOp>(CmpIPredicate::slt, b.create<XOrIOp>(x), zero);
        return b.create<SelectOp>(signsDiffer, b.create<SubIOp>(zero, x[0]),
                                  x[0]);
      });
}

//===----------------------------------------------------------------------===//
// Powers
//===----------------------------------------------------------------------===//

/// By repeated squaring. A base other than 0, 1 or -1 overflows within six bits
/// of the exponent, and for those three only its parity matters.
static Value buildIntegerPower(ScalarBuilder &b, Type type, Value base,
                               Value exponent) {
  using namespace arith;
  constexpr int64_t kGreatestExponent = 63;
  Value zero = buildNumber(b, type, 0);
  Value one = buildNumber(b, type, 1);
  Value greatest = buildNumber(b, type, kGreatestExponent);
  Value isLarge = b.create<CmpIOp>(CmpIPredicate::ugt, exponent, greatest);
  Value allButParity = buildNumber(b, type, kGreatestExponent - 1);
  Value bits = b.create<SelectOp>(
      isLarge, b.create<OrIOp>(exponent, allButParity), exponent);

  Value power = one;
  Value square = base;
  for (int64_t bit = 1; bit <= kGreatestExponent; bit *= 2) {
    Value isSet = b.create<CmpIOp>(
        CmpIPredicate::ne, b.create<AndIOp>(bits, buildNumber(b, type, bit)),
        zero);
    power = b.create<MulIOp>(power, b.create<SelectOp>(isSet, square, one));
    square = b.create<MulIOp>(square, square);
  }
  if (isUnsignedElement(type))
    return power;
  Value isNegative = b.create<CmpIOp>(CmpIPredicate::slt, exponent, zero);
  Value isNoUnit =
      b.create<CmpIOp>(CmpIPredicate::ne, b.create<math::AbsIOp>(base), one);
  return b.create<SelectOp>(b.create<AndIOp>(isNegative, isNoUnit), zero,
                            power);
}

/// The exponent, if a few multiplications can stand in for a call of `pow`.
static std::optional<int> getSmallExponent(Value exponent) {
  constexpr int kMostFactors = 4;
  SplatElementsAttr splat;
  if (!matchPattern(exponent, m_Constant(&splat)))
    return std::nullopt;
  double value = splat.getSplatValue<APFloat>().convertToDouble();
  for (int factors = 1; factors <= kMostFactors; ++factors)
    if (value == factors)
      return factors;
  return std::nullopt;
}

static Value lowerPower(ElementwisePowOp op, Lowering &lowering) {
  return lowerElementwise(
      op, lowering, [&](ScalarBuilder &b, Type type, ValueRange x) -> Value {
        if (!isa<FloatType>(type))
          return buildIntegerPower(b, type, x[0], x[1]);
        std::optional<int> factors = getSmallExponent(op.getY());
        if (!factors)
          return b.create<math::PowFOp>(x);
        Value power = x[0];
        for (int i = 1; i < *factors; ++i)
          power = b.create<arith::MulFOp>(power, x[0]);
        return power;
      });
}

void pdop::populateElementwiseToLinalgPatterns(LinalgConversion &conversion,
                                               RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  addDivisionLowerings(rules);
  addLogicLowerings(rules);

  rules.add<AddOp>(lowerArithmetic<Arithmetic::Add>);
  rules.add<SubtractOp>(lowerArithmetic<Arithmetic::Subtract>);
  rules.add<MultiplyOp>(lowerArithmetic<Arithmetic::Multiply>);
  rules.add<MaximumOp>(lowerArithmetic<Arithmetic::Maximum>);
  rules.add<MinimumOp>(lowerArithmetic<Arithmetic::Minimum>);
  rules.add<FMaxOp>(lowerArithmetic<Arithmetic::MaxNumber>);
  rules.add<FMinOp>(lowerArithmetic<Arithmetic::MinNumber>);
  rules.add<ElementwisePowOp>(lowerPower);
  rules.add<CopySignOp>(lowerCopySign);
  rules.add<AbsOp>(lowerAbs);

  rules.add<FloorOp>(lowerRounding<math::FloorOp>);
  rules.add<CeilOp>(lowerRounding<math::CeilOp>);
  rules.add<TruncOp>(lowerRounding<math::TruncOp>);
  rules.add<RintOp>(lowerRounding<math::RoundEvenOp>);

  rules.add<ErfOp>(lowerToScalarOp<math::ErfOp>);
  rules.add<ExpOp>(lowerToScalarOp<math::ExpOp>);
  rules.add<LogOp>(lowerToScalarOp<math::LogOp>);
  rules.add<Log1pOp>(lowerToScalarOp<math::Log1pOp>);
  rules.add<Log2Op>(lowerToScalarOp<math::Log2Op>);
  rules.add<Log10Op>(lowerToScalarOp<math::Log10Op>);
  rules.add<SqrtOp>(lowerToScalarOp<math::SqrtOp>);
  rules.add<SinOp>(lowerToScalarOp<math::SinOp>);
  rules.add<CosOp>(lowerToScalarOp<math::CosOp>);
  rules.add<TanOp>(lowerToScalarOp<math::TanOp>);
  rules.add<AsinOp>(lowerToScalarOp<math::AsinOp>);
  rules.add<AcosOp>(lowerToScalarOp<math::AcosOp>);
  rules.add<AtanOp>(lowerToScalarOp<math::AtanOp>);
  rules.add<Atan2Op>(lowerToScalarOp<math::Atan2Op>);
  rules.add<SinhOp>(lowerToScalarOp<math::SinhOp>);
  rules.add<CoshOp>(lowerToScalarOp<math::CoshOp>);
  rules.add<TanhOp>(lowerToScalarOp<math::TanhOp>);
  rules.add<AsinhOp>(lowerToScalarOp<math::AsinhOp>);
  rules.add<AcoshOp>(lowerToScalarOp<math::AcoshOp>);
  rules.add<AtanhOp>(lowerToScalarOp<math::AtanhOp>);

  rules.add<CastOp>([](CastOp op, Lowering &lowering) {
    return lowering.convert(op.getX(), op.getDtype());
  });
}
