//===- Elementwise.cpp - Lowering elementwise ops -------------------------===//

#include "../Lowering.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Comparison.h"
#include "PdOp/Dialect/PdOp/Ops/Unary.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::pdop;

using arith::CmpFPredicate;
using arith::CmpIPredicate;

/// Lowers an op whose operands share an element type. `body` works in the
/// compute type, which it is given, and returns that type or a boolean.
static Value
lowerElementwise(Operation *op, Lowering &lowering,
                 function_ref<Value(ScalarBuilder &, Type, ValueRange)> body) {
  Value result = op->getResult(0);
  Type type = getElementTypeOrSelf(op->getOperand(0));
  Type wide = getComputeType(type);
  Type resultType = getElementTypeOrSelf(result);
  return lowering.map(
      lowering.getShape(result), resultType, op->getOperands(),
      [&](ScalarBuilder &b, ValueRange elements) {
        SmallVector<Value> operands;
        for (Value element : elements)
          operands.push_back(convertScalar(b, element, type, wide));
        return convertScalar(b, body(b, wide, operands), wide, resultType);
      });
}

template <Arithmetic Kind>
static Value lowerArithmetic(Operation *op, Lowering &lowering) {
  return lowerElementwise(op, lowering,
                          [](ScalarBuilder &b, Type type, ValueRange x) {
                            return buildArithmetic(b, Kind, type, x[0], x[1]);
                          });
}

template <typename MathOp>
static Value lowerMath(Operation *op, Lowering &lowering) {
  return lowerElementwise(
      op, lowering,
      [](ScalarBuilder &b, Type, ValueRange x) { return b.create<MathOp>(x); });
}

static Value lowerAbs(Operation *op, Lowering &lowering) {
  Type type = getElementTypeOrSelf(op->getOperand(0));
  if (isUnsignedElement(type))
    return op->getOperand(0);
  return isa<FloatType>(type) ? lowerMath<math::AbsFOp>(op, lowering)
                              : lowerMath<math::AbsIOp>(op, lowering);
}

//===----------------------------------------------------------------------===//
// Division that rounds down
//===----------------------------------------------------------------------===//

namespace {
struct FlooredDivision {
  Value quotient;
  Value remainder;
};
} // namespace

static Value buildNumber(ScalarBuilder &b, Type type, int64_t number) {
  if (isa<FloatType>(type))
    return b.create<arith::ConstantOp>(
        b.getFloatAttr(type, static_cast<double>(number)));
  return b.create<arith::ConstantOp>(
      b.getIntegerAttr(getSignless(type), number));
}

/// The processor traps on a divisor of 0 and can trap on -1, so both become 1,
/// and the quotient is then multiplied by them.
static FlooredDivision divideIntegers(ScalarBuilder &b, Type type, Value x,
                                      Value y) {
  using namespace arith;
  Value zero = buildNumber(b, type, 0);
  Value one = buildNumber(b, type, 1);
  bool isUnsigned = isUnsignedElement(type);
  Value traps = b.create<CmpIOp>(
      CmpIPredicate::ule, isUnsigned ? y : b.create<AddIOp>(y, one).getResult(),
      one);
  Value divisor = b.create<SelectOp>(traps, one, y);
  Value quotient = isUnsigned ? b.create<DivUIOp>(x, divisor).getResult()
                              : b.create<DivSIOp>(x, divisor).getResult();
  Value remainder = b.create<SubIOp>(x, b.create<MulIOp>(quotient, divisor));
  quotient = b.create<SelectOp>(traps, b.create<MulIOp>(x, y), quotient);
  if (isUnsigned)
    return {quotient, remainder};

  Value signsDiffer = b.create<CmpIOp>(CmpIPredicate::slt,
                                       b.create<XOrIOp>(remainder, y), zero);
  Value roundedUp = b.create<AndIOp>(
      signsDiffer, b.create<CmpIOp>(CmpIPredicate::ne, remainder, zero));
  return {
      b.create<SelectOp>(roundedUp, b.create<SubIOp>(quotient, one), quotient),
      b.create<SelectOp>(roundedUp, b.create<AddIOp>(remainder, y), remainder)};
}

/// `floor(x / y)` would be wrong where the division rounds up to an integer, so
/// the quotient comes from the remainder, which is exact.
static FlooredDivision divideFloats(ScalarBuilder &b, Type type, Value x,
                                    Value y) {
  using namespace arith;
  Value zero = buildNumber(b, type, 0);
  auto is = [&](CmpFPredicate relation, Value value) -> Value {
    return b.create<CmpFOp>(relation, value, zero);
  };
  Value remainder = b.create<RemFOp>(x, y);
  Value quotient = b.create<math::RoundEvenOp>(
      b.create<DivFOp>(b.create<SubFOp>(x, remainder), y));
  Value isPositive = is(CmpFPredicate::OGT, y);
  Value roundedUp =
      b.create<SelectOp>(isPositive, is(CmpFPredicate::OLT, remainder),
                         is(CmpFPredicate::OGT, remainder));
  quotient = b.create<SubFOp>(quotient, b.create<UIToFPOp>(type, roundedUp));
  return {
      b.create<SelectOp>(is(CmpFPredicate::OEQ, y), b.create<DivFOp>(x, y),
                         quotient),
      b.create<SelectOp>(roundedUp, b.create<AddFOp>(remainder, y), remainder)};
}

template <Value FlooredDivision::*Part>
static Value lowerDivision(Operation *op, Lowering &lowering) {
  return lowerElementwise(
      op, lowering, [](ScalarBuilder &b, Type type, ValueRange x) {
        auto divide = isa<FloatType>(type) ? divideFloats : divideIntegers;
        return divide(b, type, x[0], x[1]).*Part;
      });
}

//===----------------------------------------------------------------------===//
// Booleans
//===----------------------------------------------------------------------===//

template <CmpFPredicate Float, CmpIPredicate Signed,
          CmpIPredicate Unsigned = Signed>
static Value lowerComparison(Operation *op, Lowering &lowering) {
  return lowerElementwise(
      op, lowering, [](ScalarBuilder &b, Type type, ValueRange x) -> Value {
        if (isa<FloatType>(type))
          return b.create<arith::CmpFOp>(Float, x[0], x[1]);
        return b.create<arith::CmpIOp>(
            isUnsignedElement(type) ? Unsigned : Signed, x[0], x[1]);
      });
}

/// An op with one operand is combined with true.
template <typename BitwiseOp>
static Value lowerLogical(Operation *op, Lowering &lowering) {
  return lowerElementwise(
      op, lowering, [](ScalarBuilder &b, Type type, ValueRange x) {
        Type boolean = b.getI1Type();
        Value lhs = convertScalar(b, x[0], type, boolean);
        Value rhs = x.size() == 2 ? convertScalar(b, x[1], type, boolean)
                                  : buildNumber(b, boolean, 1);
        return b.create<BitwiseOp>(lhs, rhs);
      });
}

static Value lowerWhere(WhereOp op, Lowering &lowering) {
  return lowering.map(lowering.getShape(op), op.getType().getElementType(),
                      op->getOperands(), [](ScalarBuilder &b, ValueRange x) {
                        return b.create<arith::SelectOp>(x[0], x[1], x[2]);
                      });
}

void pdop::addElementwiseLowerings(LoweringTable &table) {
  table.add<AddOp>(lowerArithmetic<Arithmetic::Add>);
  table.add<SubtractOp>(lowerArithmetic<Arithmetic::Subtract>);
  table.add<MultiplyOp>(lowerArithmetic<Arithmetic::Multiply>);
  table.add<DivideOp>(lowerArithmetic<Arithmetic::Divide>);
  table.add<MaximumOp>(lowerArithmetic<Arithmetic::Maximum>);
  table.add<MinimumOp>(lowerArithmetic<Arithmetic::Minimum>);
  table.add<FMaxOp>(lowerArithmetic<Arithmetic::MaxNumber>);
  table.add<FMinOp>(lowerArithmetic<Arithmetic::MinNumber>);
  table.add<ElementwisePowOp>(lowerMath<math::PowFOp>);
  table.add<FloorDivideOp>(lowerDivision<&FlooredDivision::quotient>);
  table.add<RemainderOp>(lowerDivision<&FlooredDivision::remainder>);

  using F = CmpFPredicate;
  using I = CmpIPredicate;
  table.add<EqualOp>(lowerComparison<F::OEQ, I::eq>);
  table.add<NotEqualOp>(lowerComparison<F::UNE, I::ne>);
  table.add<LessThanOp>(lowerComparison<F::OLT, I::slt, I::ult>);
  table.add<LessEqualOp>(lowerComparison<F::OLE, I::sle, I::ule>);
  table.add<GreaterThanOp>(lowerComparison<F::OGT, I::sgt, I::ugt>);
  table.add<GreaterEqualOp>(lowerComparison<F::OGE, I::sge, I::uge>);
  table.add<LogicalAndOp>(lowerLogical<arith::AndIOp>);
  table.add<LogicalOrOp>(lowerLogical<arith::OrIOp>);
  table.add<LogicalNotOp>(lowerLogical<arith::XOrIOp>);
  table.add<WhereOp>(lowerWhere);

  table.add<AbsOp>(lowerAbs);
  table.add<ErfOp>(lowerMath<math::ErfOp>);
  table.add<ExpOp>(lowerMath<math::ExpOp>);
  table.add<LogOp>(lowerMath<math::LogOp>);
  table.add<Log1pOp>(lowerMath<math::Log1pOp>);
  table.add<SqrtOp>(lowerMath<math::SqrtOp>);
  table.add<TanhOp>(lowerMath<math::TanhOp>);

  table.add<CastOp>([](CastOp op, Lowering &lowering) {
    return lowering.convert(op.getX(), op.getDtype());
  });
}
