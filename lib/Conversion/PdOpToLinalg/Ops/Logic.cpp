//===- Logic.cpp - Lowering comparisons and ops on booleans and bits ------===//

#include "Elementwise.h"
#include "Isolated.h"
#include "PdOp/Dialect/PdOp/Ops/Bitwise.h"
#include "PdOp/Dialect/PdOp/Ops/Comparison.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::pdop;

using arith::CmpFPredicate;
using arith::CmpIPredicate;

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
  return lowerBroadcast(op, lowering, [](ScalarBuilder &b, ValueRange x) {
    return b.create<arith::SelectOp>(x[0], x[1], x[2]);
  });
}

static Value lowerBitwiseNot(Operation *op, Lowering &lowering) {
  return lowerElementwise(
      op, lowering, [](ScalarBuilder &b, Type type, ValueRange x) {
        return b.create<arith::XOrIOp>(x[0], buildNumber(b, type, -1));
      });
}

/// `arith` leaves a shift by the width or more undefined.
template <typename ShiftOp>
static Value lowerShift(Operation *op, Lowering &lowering) {
  return lowerElementwise(
      op, lowering, [](ScalarBuilder &b, Type type, ValueRange x) -> Value {
        Value most = buildNumber(b, type, type.getIntOrFloatBitWidth() - 1);
        Value shifted =
            b.create<ShiftOp>(x[0], b.create<arith::MinUIOp>(x[1], most));
        if constexpr (std::is_same_v<ShiftOp, arith::ShRSIOp>)
          return shifted;
        Value fits = b.create<arith::CmpIOp>(CmpIPredicate::ule, x[1], most);
        return b.create<arith::SelectOp>(fits, shifted,
                                         buildNumber(b, type, 0));
      });
}

static Value lowerRightShift(BitwiseRightShiftOp op, Lowering &lowering) {
  if (op.getIsArithmetic() && !isUnsignedElement(op.getType().getElementType()))
    return lowerShift<arith::ShRSIOp>(op, lowering);
  return lowerShift<arith::ShRUIOp>(op, lowering);
}

void pdop::addLogicLowerings(LoweringRules &rules) {
  using F = CmpFPredicate;
  using I = CmpIPredicate;
  rules.add<EqualOp>(lowerComparison<F::OEQ, I::eq>);
  rules.add<NotEqualOp>(lowerComparison<F::UNE, I::ne>);
  rules.add<LessThanOp>(lowerComparison<F::OLT, I::slt, I::ult>);
  rules.add<LessEqualOp>(lowerComparison<F::OLE, I::sle, I::ule>);
  rules.add<GreaterThanOp>(lowerComparison<F::OGT, I::sgt, I::ugt>);
  rules.add<GreaterEqualOp>(lowerComparison<F::OGE, I::sge, I::uge>);
  rules.add<LogicalAndOp>(lowerLogical<arith::AndIOp>);
  rules.add<LogicalOrOp>(lowerLogical<arith::OrIOp>);
  rules.add<LogicalXorOp>(lowerLogical<arith::XOrIOp>);
  rules.add<LogicalNotOp>(lowerLogical<arith::XOrIOp>);
  rules.add<WhereOp>(lowerWhere);

  rules.add<BitwiseAndOp>(lowerToScalarOp<arith::AndIOp>);
  rules.add<BitwiseOrOp>(lowerToScalarOp<arith::OrIOp>);
  rules.add<BitwiseXorOp>(lowerToScalarOp<arith::XOrIOp>);
  rules.add<BitwiseNotOp>(lowerBitwiseNot);
  rules.add<BitwiseLeftShiftOp>(lowerShift<arith::ShLIOp>);
  rules.add<BitwiseRightShiftOp>(lowerRightShift);
}
