//===- Elementwise.cpp - Lowering elementwise ops -------------------------===//

#include "../Lowering.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Unary.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::pdop;

/// Lowers an op whose operands and result share an element type. `body` works
/// in the compute type, which it is given.
static Value
lowerElementwise(Operation *op, Lowering &lowering,
                 function_ref<Value(ScalarBuilder &, Type, ValueRange)> body) {
  Value result = op->getResult(0);
  Type type = getElementTypeOrSelf(result);
  Type wide = getComputeType(type);
  return lowering.map(
      lowering.getShape(result), type, op->getOperands(),
      [&](ScalarBuilder &b, ValueRange elements) {
        SmallVector<Value> operands;
        for (Value element : elements)
          operands.push_back(convertScalar(b, element, type, wide));
        return convertScalar(b, body(b, wide, operands), wide, type);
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
  return lowerElementwise(op, lowering,
                          [](ScalarBuilder &b, Type, ValueRange x) {
                            return b.create<MathOp>(x[0]);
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

  table.add<ErfOp>(lowerMath<math::ErfOp>);
  table.add<ExpOp>(lowerMath<math::ExpOp>);
  table.add<SqrtOp>(lowerMath<math::SqrtOp>);
  table.add<TanhOp>(lowerMath<math::TanhOp>);

  table.add<CastOp>([](CastOp op, Lowering &lowering) {
    return lowering.convert(op.getX(), op.getDtype());
  });
}
