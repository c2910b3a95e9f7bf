//===- Division.cpp - Lowering quotients and remainders -------------------===//

#include "Elementwise.h"
#include "PdOp/Analysis/RuntimeCheck.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

using arith::CmpFPredicate;
using arith::CmpIPredicate;

namespace {
struct Division {
  Value quotient;
  Value remainder;
};
} // namespace

static bool isNeverZero(Value divisor, ShapeTable &table) {
  if (matchPattern(divisor, m_NonZero()))
    return true;
  std::optional<Dims> contents = table.getKnownContents(divisor);
  return contents && llvm::none_of(*contents, [](const DimExpr &item) {
           return item.mayEqual(0);
         });
}

/// A kernel cannot fail, so integer divisors are checked before it runs.
static void checkDivisor(Operation *op, Lowering &lowering) {
  using namespace arith;
  Value divisor = op->getOperand(1);
  Type type = getElementTypeOrSelf(divisor);
  if (isa<FloatType>(type) || isNeverZero(divisor, lowering.getTable()))
    return;

  Type i32 = lowering.getI32Type();
  Dims shape = lowering.getShape(divisor);
  Lowering::Access access{divisor, lowering.getLoops(shape.size())};
  Value anyZero = lowering.reduce(
      {}, i32, getZero(i32), shape, access,
      [&](ScalarBuilder &b, ValueRange scalars) -> Value {
        Value isZero = b.create<CmpIOp>(CmpIPredicate::eq, scalars[0],
                                        buildNumber(b, type, 0));
        return b.create<MaxSIOp>(scalars[1], b.create<ExtUIOp>(i32, isZero));
      });
  Value flag = Lowering::extract(lowering, anyZero, {});
  Value hasNoZero = lowering.create<CmpIOp>(CmpIPredicate::eq, flag,
                                            buildNumber(lowering, i32, 0));
  Value count = lowering.getIndex(product(lowering.getShape(op->getResult(0))));
  Value dividesNothing =
      lowering.create<CmpIOp>(CmpIPredicate::eq, count, lowering.getIndex(0));
  buildRuntimeCheck(
      lowering, lowering.getLoc(),
      lowering.create<OrIOp>(hasNoZero, dividesNothing),
      ("'" + op->getName().getStringRef() + "' op divides an integer by zero")
          .str());
}

/// The processor traps on a divisor of 0 and can trap on -1, so both become 1,
/// and the quotient is then multiplied by them. A kernel may compute elements
/// that it discards, so even a checked divisor needs this.
static Division divideTruncating(ScalarBuilder &b, Type type, Value x,
                                 Value y) {
  using namespace arith;
  Value one = buildNumber(b, type, 1);
  bool isUnsigned = isUnsignedElement(type);
  Value traps = b.create<CmpIOp>(
      CmpIPredicate::ule, isUnsigned ? y : b.create<AddIOp>(y, one).getResult(),
      one);
  Value divisor = b.create<SelectOp>(traps, one, y);
  Value quotient = isUnsigned ? b.create<DivUIOp>(x, divisor).getResult()
                              : b.create<DivSIOp>(x, divisor).getResult();
  Value remainder = b.create<SubIOp>(x, b.create<MulIOp>(quotient, divisor));
  return {b.create<SelectOp>(traps, b.create<MulIOp>(x, y), quotient),
          remainder};
}

static Division divideIntegers(ScalarBuilder &b, Type type, Value x, Value y) {
  using namespace arith;
  auto [quotient, remainder] = divideTruncating(b, type, x, y);
  if (isUnsignedElement(type))
    return {quotient, remainder};

  Value zero = buildNumber(b, type, 0);
  Value one = buildNumber(b, type, 1);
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
static Division divideFloats(ScalarBuilder &b, Type type, Value x, Value y) {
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

template <Value Division::*Part>
static Value lowerFlooredDivision(Operation *op, Lowering &lowering) {
  checkDivisor(op, lowering);
  return lowerElementwise(
      op, lowering, [](ScalarBuilder &b, Type type, ValueRange x) {
        auto divide = isa<FloatType>(type) ? divideFloats : divideIntegers;
        return divide(b, type, x[0], x[1]).*Part;
      });
}

static Value lowerQuotient(Operation *op, Lowering &lowering) {
  checkDivisor(op, lowering);
  return lowerElementwise(
      op, lowering, [&](ScalarBuilder &b, Type type, ValueRange x) -> Value {
        if (!isa<FloatType>(type))
          return divideTruncating(b, type, x[0], x[1]).quotient;
        Value quotient = b.create<arith::DivFOp>(x[0], x[1]);
        if (isa<TruncDivideOp>(op))
          return b.create<math::TruncOp>(quotient);
        return quotient;
      });
}

void pdop::addDivisionLowerings(LoweringRules &rules) {
  rules.add<DivideOp>(lowerQuotient);
  rules.add<TruncDivideOp>(lowerQuotient);
  rules.add<FloorDivideOp>(lowerFlooredDivision<&Division::quotient>);
  rules.add<RemainderOp>(lowerFlooredDivision<&Division::remainder>);
}
