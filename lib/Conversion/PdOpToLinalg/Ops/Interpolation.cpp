//===- Interpolation.cpp - Lowering resizing ------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Interpolation.h"

#include "../Lowering.h"
#include "../ScalarFormula.h"
#include "PdOp/Analysis/RuntimeCheck.h"
#include "Taps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// Finds the places in the input that an interpolation's outputs come from. It
/// rounds as Paddle does, since that decides which pixel is the nearest.
class Resampler {
public:
  /// Gives the taps along spatial axis `i` for an output's index there.
  using Method = function_ref<SmallVector<Tap, 4>(int64_t i, Scalar index)>;

  Resampler(Operation *op, Resizing resizing, Lowering &lowering);

  Value build(Method method);
  /// The place of an output, in `f32` or, between centres, in `precision`.
  Scalar getPlace(int64_t i, Scalar index, Type precision) const;
  Value getLastIndex(int64_t i) const {
    return lowering.getIndex(input[getAxis(i)] - 1);
  }
  /// The power of two that an axis grows by, for which `f32` is exact.
  std::optional<int64_t> getExactRepeat(int64_t i) const;

private:
  int64_t getAxis(int64_t i) const {
    return getSpatialAxis(resizing.layout, i);
  }
  Scalar getSize(const DimExpr &size) const {
    return {lowering, lowering.getIndex(size)};
  }
  Scalar readFactor(int64_t i) const;
  void check(Scalar holds, StringRef problem) const;
  void computeSizes();
  Scalar buildRatio(int64_t i) const;

  Operation *op;
  Resizing resizing;
  Lowering &lowering;
  int64_t numAxes;
  Dims input;
  Dims output;
  /// The step through the input for each output.
  SmallVector<Value, 3> ratios;
};

} // namespace

Resampler::Resampler(Operation *op, Resizing description, Lowering &lowering)
    : op(op), resizing(std::move(description)), lowering(lowering),
      numAxes(getRank(resizing.input) - 2),
      input(lowering.getShape(resizing.input)),
      output(lowering.getShape(op->getResult(0))) {
  if (resizing.computedFactors)
    computeSizes();
  for (int64_t i = 0; i < numAxes; ++i)
    ratios.push_back(buildRatio(i));
}

Scalar Resampler::readFactor(int64_t i) const {
  Value factors = resizing.computedFactors;
  if (!factors)
    return {lowering, lowering.create<arith::ConstantOp>(
                          lowering.getF64FloatAttr(resizing.getFactor(i)))};
  SmallVector<Value> place;
  for (const DimExpr &count : lowering.getShape(factors))
    place.push_back(lowering.getIndex(min(i, count - 1)));
  return Scalar(lowering, Lowering::extract(lowering, factors, place))
      .to(lowering.getF64Type());
}

void Resampler::check(Scalar holds, StringRef problem) const {
  buildRuntimeCheck(
      lowering, lowering.getLoc(), holds,
      ("'" + op->getName().getStringRef() + "' op " + problem).str());
}

/// Checks a computed scale, and finds the sizes that the shape rule cannot.
void Resampler::computeSizes() {
  for (int64_t i = 0; i < numAxes; ++i) {
    Scalar factor = readFactor(i);
    Scalar isPositive = factor.like(0) < factor;
    check(both(isPositive, factor < Resizing::kMaxFactor),
          "needs a positive scale below 2^20");
    if (!resizing.scalesSize)
      continue;
    Scalar size =
        (getSize(input[getAxis(i)]).to(factor.getType()) * factor).toIndex();
    check(size >= 1, "has an empty output");
    output[getAxis(i)] = lowering.getTable().getIndex(size);
  }
}

Scalar Resampler::buildRatio(int64_t i) const {
  Type f32 = lowering.getF32Type();
  const DimExpr &from = input[getAxis(i)];
  const DimExpr &to = output[getAxis(i)];
  auto divide = [&](const DimExpr &dividend, const DimExpr &divisor) {
    Scalar numerator = getSize(dividend).to(f32);
    return numerator / getSize(divisor).to(f32);
  };
  if (resizing.alignsCorners)
    return divide(from - 1, max(to - 1, 1));

  Scalar ratio = divide(from, to);
  if (resizing.isScaled()) {
    // Paddle copies an image whose size does not change, whatever the scale.
    DimExpr change;
    for (auto [before, after] : llvm::zip_equal(input, output))
      change += max(after - before, before - after);
    Scalar factor = readFactor(i);
    Scalar inverse = (factor.like(1) / factor).to(f32);
    ratio = choose(getSize(change) < 1, ratio, inverse);
  }
  // Only for images, Paddle takes a lone output from the start, not the middle.
  if (numAxes == 2)
    ratio = choose(getSize(to - 1) < 1, ratio.like(0), ratio);
  return ratio;
}

Scalar Resampler::getPlace(int64_t i, Scalar index, Type precision) const {
  Scalar ratio(index.getBuilder(), ratios[i]);
  if (!resizing.alignsCentres)
    return index.to(ratio.getType()) * ratio;
  Scalar centre = index.to(precision) + 0.5;
  return centre * ratio.to(precision) - 0.5;
}

std::optional<int64_t> Resampler::getExactRepeat(int64_t i) const {
  const DimExpr &from = input[getAxis(i)];
  const DimExpr &to = output[getAxis(i)];
  std::optional<int64_t> repeat = floorDiv(to, from).getConstant();
  if (resizing.alignsCorners || resizing.computedFactors || !repeat ||
      !llvm::isPowerOf2_64(*repeat) || from * *repeat != to ||
      (resizing.isScaled() &&
       resizing.getFactor(i) != static_cast<double>(*repeat)))
    return std::nullopt;
  return repeat;
}

Value Resampler::build(Method method) {
  if (input == output)
    return resizing.input;
  return lowering.generate(
      output, getElementTypeOrSelf(resizing.input),
      [&](ScalarBuilder &b, ValueRange indices) {
        SmallVector<AxisTaps> axes;
        for (int64_t i = 0; i < numAxes; ++i)
          axes.push_back({getAxis(i), method(i, {b, indices[getAxis(i)]})});
        return blendTaps(b, resizing.input, indices, axes);
      });
}

static Value lowerNearestInterp(NearestInterpOp op, Lowering &lowering) {
  Resizing resizing = op.getResizing();
  resizing.alignsCentres = false;
  Resampler resampler(op, resizing, lowering);
  return resampler.build([&](int64_t i, Scalar index) -> SmallVector<Tap, 4> {
    if (std::optional<int64_t> repeat = resampler.getExactRepeat(i))
      return {{index / lowering.getIndex(*repeat)}};
    Scalar place = resampler.getPlace(i, index, lowering.getF32Type());
    if (op.getAlignCorners())
      place = place + 0.5;
    return {{clampTo(place.toIndex(), resampler.getLastIndex(i))}};
  });
}

static Type getWeightType(Value images) {
  Type type = getElementTypeOrSelf(images);
  return type.isF64() ? type : FloatType::getF32(type.getContext());
}

template <typename Op>
static Value lowerLinearInterp(Op op, Lowering &lowering) {
  Resampler resampler(op, op.getResizing(), lowering);
  Type weightType = getWeightType(op.getX());
  // Paddle keeps the weights of images and volumes in `f32`, even for `f64`.
  bool isSequence = isa<LinearInterpOp>(*op);
  Type precision = isSequence ? lowering.getF64Type() : lowering.getF32Type();
  return resampler.build([&](int64_t i, Scalar index) -> SmallVector<Tap, 4> {
    Scalar place = resampler.getPlace(i, index, precision);
    if (isSequence)
      place = place.to(weightType);
    place = choose(place < 0, place.like(0), place);
    Scalar fraction = place - roundDown(place);
    Scalar before = place.toIndex();
    Value last = resampler.getLastIndex(i);
    return {{clampTo(before, last), (1 - fraction).to(weightType)},
            {clampTo(before + 1, last), fraction.to(weightType)}};
  });
}

/// Keys' cubic convolution kernel, at a distance of up to 1 or from 1 to 2.
static Scalar weighCubically(Scalar distance, bool isNear) {
  constexpr double kA = -0.75;
  if (isNear)
    return (distance * (kA + 2) - (kA + 3)) * distance * distance + 1;
  return ((distance * kA - 5 * kA) * distance + 8 * kA) * distance - 4 * kA;
}

static Value lowerBicubicInterp(BicubicInterpOp op, Lowering &lowering) {
  Resizing resizing = op.getResizing();
  resizing.alignsCentres = !resizing.alignsCorners;
  Resampler resampler(op, resizing, lowering);
  return resampler.build([&](int64_t i, Scalar index) {
    Scalar place = resampler.getPlace(i, index, lowering.getF64Type())
                       .to(getWeightType(op.getX()));
    Scalar whole = roundDown(place);
    Scalar fraction = place - whole;
    Scalar before = whole.toIndex();
    SmallVector<Tap, 4> taps;
    for (int step : {-1, 0, 1, 2}) {
      Scalar distance = step > 0 ? step - fraction : fraction - step;
      taps.push_back({clampTo(before + step, resampler.getLastIndex(i)),
                      weighCubically(distance, step == 0 || step == 1)});
    }
    return taps;
  });
}

void pdop::addInterpolationLowerings(LoweringTable &table) {
  table.add<BicubicInterpOp>(lowerBicubicInterp);
  table.add<BilinearInterpOp>(lowerLinearInterp<BilinearInterpOp>);
  table.add<LinearInterpOp>(lowerLinearInterp<LinearInterpOp>);
  table.add<NearestInterpOp>(lowerNearestInterp);
  table.add<TrilinearInterpOp>(lowerLinearInterp<TrilinearInterpOp>);
}
