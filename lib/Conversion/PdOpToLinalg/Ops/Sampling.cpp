//===- Sampling.cpp - Lowering reads at given places ----------------------===//

#include "PdOp/Dialect/PdOp/Ops/Sampling.h"

#include "../Lowering.h"
#include "../ScalarFormula.h"
#include "Taps.h"

using namespace mlir;
using namespace mlir::pdop;

/// Mirrors `place` at 0 and at `length`, again and again.
static Scalar reflectPlace(Scalar place, Scalar length) {
  Scalar period = length * 2;
  Scalar distance = absolute(place);
  Scalar phase = distance - roundDown(distance / period) * period;
  return choose(length < 1, length, minimum(phase, period - phase));
}

/// Turns a coordinate into a number of pixels from the centre of the first.
static Scalar findPlace(GridSampleOp op, Scalar coordinate, Scalar last) {
  Scalar length = op.getAlignCorners() ? last : last + 1;
  double border = op.getAlignCorners() ? 0 : 0.5;
  Scalar half = length * 0.5;
  Scalar place = (coordinate + 1) * half - border;
  if (op.getPaddingMode() == "zeros")
    return place;
  if (op.getPaddingMode() == "reflection")
    place = reflectPlace(place + border, length) - border;
  return clampTo(place, last);
}

static SmallVector<Tap, 4> findGridTaps(GridSampleOp op, Scalar coordinate,
                                        Scalar lastIndex) {
  Scalar place = findPlace(op, coordinate, lastIndex.to(coordinate.getType()));
  if (op.getMode() == "nearest")
    return {makeTapOrZero(roundToEven(place), lastIndex, nullptr)};
  return makeLinearTapsOrZeros(place, lastIndex);
}

static Value lowerGridSample(GridSampleOp op, Lowering &lowering) {
  Dims input = lowering.getShape(op.getX());
  int64_t count = getRank(op.getX()) - 2;
  Type type = op.getType().getElementType();
  Type wide = getComputeType(type);
  return lowering.generate(
      lowering.getShape(op.getOut()), type,
      [&](ScalarBuilder &b, ValueRange indices) {
        SmallVector<Value> point{indices.front()};
        llvm::append_range(
            point, indices.slice(getSpatialAxis(op.getDataFormat(), 0), count));
        point.emplace_back();
        SmallVector<AxisTaps> axes;
        for (int64_t i = 0; i < count; ++i) {
          int64_t axis = getSpatialAxis(op.getDataFormat(), i);
          point.back() = lowering.getIndex(count - 1 - i);
          Scalar coordinate =
              Scalar(b, Lowering::extract(b, op.getGrid(), point)).to(wide);
          Scalar last(b, lowering.getIndex(input[axis] - 1));
          axes.push_back({axis, findGridTaps(op, coordinate, last)});
        }
        return blendTaps(b, op.getX(), indices, axes);
      });
}

static Value lowerAffineGrid(AffineGridOp op, Lowering &lowering) {
  Dims shape = lowering.getShape(op.getOut());
  int64_t count = getRank(op.getOut()) - 2;
  Type type = op.getType().getElementType();
  Type wide = getComputeType(type);
  return lowering.generate(
      shape, type, [&](ScalarBuilder &b, ValueRange indices) -> Value {
        auto readMap = [&](int64_t column) {
          SmallVector<Value> place{indices.front(), indices.back(),
                                   lowering.getIndex(column)};
          return Scalar(b, Lowering::extract(b, op.getInput(), place)).to(wide);
        };
        Scalar sum = readMap(count);
        for (int64_t axis = 1; axis <= count; ++axis) {
          DimExpr last = shape[axis] - 1;
          DimExpr span = max(op.getAlignCorners() ? last : shape[axis], 1);
          Scalar offCentre =
              (Scalar(b, indices[axis]) * 2 - lowering.getIndex(last)).to(wide);
          Scalar coordinate =
              offCentre / Scalar(b, lowering.getIndex(span)).to(wide);
          sum = sum + coordinate * readMap(count - axis);
        }
        return sum.to(type);
      });
}

void pdop::populateSamplingToLinalgPatterns(LinalgConversion &conversion,
                                            RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<AffineGridOp>(lowerAffineGrid);
  rules.add<GridSampleOp>(lowerGridSample);
}
