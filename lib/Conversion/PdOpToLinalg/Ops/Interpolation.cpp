//===- Interpolation.cpp - Lowering resizing ------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Interpolation.h"

#include "../Lowering.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::pdop;

/// The step through the input for each output, in `f32` as Paddle has it.
static Value buildSamplingRatio(NearestInterpOp op, Lowering &lowering,
                                int64_t i) {
  Dims input = lowering.getShape(op.getX());
  Dims output = lowering.getShape(op.getOut());
  auto toFloat = [&](const DimExpr &expr) {
    return convertIndex(lowering, lowering.getIndex(expr),
                        lowering.getF32Type());
  };
  int64_t axis = getSpatialAxis(op.getDataFormat(), i);
  SmallVector<double, 2> factors = op.getFactors();
  if (op.getAlignCorners())
    return lowering.create<arith::DivFOp>(toFloat(input[axis] - 1),
                                          toFloat(max(output[axis] - 1, 1)));
  if (factors.empty())
    return lowering.create<arith::DivFOp>(toFloat(input[axis]),
                                          toFloat(output[axis]));

  // Paddle copies an image whose size does not change, whatever the scale.
  Value isCopy = lowering.create<arith::ConstantOp>(lowering.getBoolAttr(true));
  for (int64_t other : {0, 1}) {
    int64_t spatial = getSpatialAxis(op.getDataFormat(), other);
    isCopy = lowering.create<arith::AndIOp>(
        isCopy, lowering.create<arith::CmpIOp>(
                    arith::CmpIPredicate::eq, lowering.getIndex(input[spatial]),
                    lowering.getIndex(output[spatial])));
  }
  Value step = lowering.create<arith::ConstantOp>(
      lowering.getF32FloatAttr(static_cast<float>(1 / factors[i])));
  return lowering.create<arith::SelectOp>(isCopy, toFloat(1), step);
}

/// The power of two that spatial axis `i` grows by, for which `f32` is exact.
static std::optional<int64_t> getExactRepeat(NearestInterpOp op,
                                             Lowering &lowering, int64_t i) {
  int64_t axis = getSpatialAxis(op.getDataFormat(), i);
  DimExpr input = lowering.getShape(op.getX())[axis];
  DimExpr output = lowering.getShape(op.getOut())[axis];
  std::optional<int64_t> repeat = floorDiv(output, input).getConstant();
  SmallVector<double, 2> factors = op.getFactors();
  if (op.getAlignCorners() || !repeat || !llvm::isPowerOf2_64(*repeat) ||
      input * *repeat != output ||
      (!factors.empty() && factors[i] != static_cast<double>(*repeat)))
    return std::nullopt;
  return repeat;
}

static Value lowerNearestInterp(NearestInterpOp op, Lowering &lowering) {
  std::array ratios{buildSamplingRatio(op, lowering, 0),
                    buildSamplingRatio(op, lowering, 1)};
  auto findSource = [&](ScalarBuilder &b, int64_t i, Value index) -> Value {
    if (std::optional<int64_t> repeat = getExactRepeat(op, lowering, i))
      return b.create<affine::AffineApplyOp>(
          b.getAffineDimExpr(0).floorDiv(*repeat), index);
    Value place = b.create<arith::MulFOp>(
        ratios[i], convertIndex(b, index, b.getF32Type()));
    if (op.getAlignCorners())
      place = b.create<arith::AddFOp>(
          place, b.create<arith::ConstantOp>(b.getF32FloatAttr(0.5)));
    Value nearest = b.create<arith::IndexCastOp>(
        b.getIndexType(), b.create<arith::FPToSIOp>(b.getI64Type(), place));
    DimExpr size =
        lowering.getShape(op.getX())[getSpatialAxis(op.getDataFormat(), i)];
    return b.create<arith::MinUIOp>(nearest, lowering.getIndex(size - 1));
  };
  return lowering.generate(
      lowering.getShape(op.getOut()), op.getType().getElementType(),
      [&](ScalarBuilder &b, ValueRange indices) {
        SmallVector<Value> source(indices);
        for (int64_t i = 0; i < 2; ++i) {
          Value &index = source[getSpatialAxis(op.getDataFormat(), i)];
          index = findSource(b, i, index);
        }
        return Lowering::extract(b, op.getX(), source);
      });
}

void pdop::addInterpolationLowerings(LoweringTable &table) {
  table.add<NearestInterpOp>(lowerNearestInterp);
}
