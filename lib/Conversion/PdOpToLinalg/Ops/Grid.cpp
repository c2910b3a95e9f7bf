//===- Grid.cpp - Lowering ops that count along axes ----------------------===//

#include "PdOp/Dialect/PdOp/Ops/Grid.h"

#include "../Lowering.h"
#include "PdOp/Analysis/RuntimeCheck.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::pdop;

static Value readArangeOperand(Lowering &lowering, Value tensor, Type type) {
  SmallVector<Value> origin(getRank(tensor), lowering.getIndex(0));
  return convertScalar(lowering, Lowering::extract(lowering, tensor, origin),
                       getElementTypeOrSelf(tensor), type);
}

/// Computes a length that the shape rule cannot express.
static DimExpr buildArangeLength(Lowering &lowering, Value start, Value end,
                                 Value step) {
  Type from = step.getType();
  Type type = isa<FloatType>(from) ? from : lowering.getF64Type();
  auto constant = [&](double number) -> Value {
    return lowering.create<arith::ConstantOp>(
        lowering.getFloatAttr(type, number));
  };
  start = convertScalar(lowering, start, from, type);
  end = convertScalar(lowering, end, from, type);
  step = convertScalar(lowering, step, from, type);
  Value zero = constant(0);
  buildRuntimeCheck(
      lowering, lowering.getLoc(),
      lowering.create<arith::CmpFOp>(arith::CmpFPredicate::UNE, step, zero),
      "'pd_op.arange' op has a 'step' of 0");

  Value steps = lowering.create<math::CeilOp>(lowering.create<arith::DivFOp>(
      lowering.create<arith::SubFOp>(end, start), step));
  buildRuntimeCheck(
      lowering, lowering.getLoc(),
      lowering.create<arith::CmpFOp>(arith::CmpFPredicate::OLT, steps,
                                     constant(ArangeOp::kMaxLength)),
      "'pd_op.arange' op would have too many elements");
  Value length = lowering.create<arith::FPToSIOp>(
      lowering.getI64Type(), lowering.create<arith::MaximumFOp>(steps, zero));
  return lowering.getTable().getIndex(
      lowering.create<arith::IndexCastOp>(lowering.getIndexType(), length));
}

static Value lowerArange(ArangeOp op, Lowering &lowering) {
  Type type = op.getDtype();
  Value start = readArangeOperand(lowering, op.getStart(), type);
  Value step = readArangeOperand(lowering, op.getStep(), type);
  std::optional<DimExpr> length = op.getLength(lowering.getTable());
  if (!length)
    length = buildArangeLength(
        lowering, start, readArangeOperand(lowering, op.getEnd(), type), step);
  return lowering.generate(
      *length, type, [&](ScalarBuilder &b, ValueRange indices) {
        Value distance =
            buildArithmetic(b, Arithmetic::Multiply, type,
                            convertIndex(b, indices[0], type), step);
        return buildArithmetic(b, Arithmetic::Add, type, start, distance);
      });
}

void pdop::populateGridToLinalgPatterns(LinalgConversion &conversion,
                                        RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<ArangeOp>(lowerArange);
}
