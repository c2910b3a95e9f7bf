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

  /// Resamples every axis in one kernel.
  Value build(Method method);
  /// The same for a method with several taps, in whichever way is faster.
  Value buildBlend(Method method);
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
  Value resampleAxes(Value x, int64_t begin, int64_t end, Method method);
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
    return getPixelPlace(index, ratio.getType()) * ratio;
  Scalar centre = getPixelPlace(index, precision) + 0.5;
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

Value Resampler::resampleAxes(Value x, int64_t begin, int64_t end,
                              Method method) {
  Dims shape = lowering.getShape(x);
  for (int64_t i = begin; i < end; ++i)
    shape[getAxis(i)] = output[getAxis(i)];
  return lowering.generate(
      shape, getElementTypeOrSelf(x),
      [&](ScalarBuilder &b, ValueRange indices) {
        SmallVector<AxisTaps> axes;
        for (int64_t i = begin; i < end; ++i)
          axes.push_back({getAxis(i), method(i, {b, indices[getAxis(i)]})});
        return blendTaps(b, x, indices, axes);
      });
}

Value Resampler::build(Method method) {
  return input == output ? resizing.input
                         : resampleAxes(resizing.input, 0, numAxes, method);
}

Value Resampler::buildBlend(Method method) {
  // Along the innermost axis each lane reads its own pixels. Where rows grow in
  // number, doing that first leaves most of the work to whole vectors.
  Type type = getElementTypeOrSelf(resizing.input);
  int64_t last = numAxes - 1;
  if (resizing.layout == Layout::NHWC || last == 0 ||
      !(type.isF32() || type.isF64()) ||
      (output[getAxis(last - 1)] - input[getAxis(last - 1)]).getRange().max <=
          0)
    return build(method);
  return resampleAxes(resampleAxes(resizing.input, last, numAxes, method), 0,
                      last, method);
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
    return {{getPixelIndex(place, 0, resampler.getLastIndex(i))}};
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
  Type f32 = lowering.getF32Type();
  bool isSequence = isa<LinearInterpOp>(*op);
  bool isImage = isa<BilinearInterpOp>(*op);
  return resampler.buildBlend([&](int64_t i,
                                  Scalar index) -> SmallVector<Tap, 4> {
    // Paddle finds centres in `f64` along sequences and down images. Only for
    // sequences can its weights be more precise than `f32`.
    bool isPrecise = isSequence || (isImage && i == 0);
    Scalar place =
        resampler.getPlace(i, index, isPrecise ? lowering.getF64Type() : f32)
            .to(isSequence ? weightType : f32);
    place = choose(place < 0, place.like(0), place);
    Scalar fraction = place - roundDown(place);
    Value last = resampler.getLastIndex(i);
    return {{getPixelIndex(place, 0, last), (1 - fraction).to(weightType)},
            {getPixelIndex(place, 1, last), fraction.to(weightType)}};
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
  return resampler.buildBlend([&](int64_t i, Scalar index) {
    Scalar place = resampler.getPlace(i, index, lowering.getF64Type())
                       .to(getWeightType(op.getX()));
    Scalar whole = roundDown(place);
    Scalar fraction = place - whole;
    SmallVector<Tap, 4> taps;
    for (int step : {-1, 0, 1, 2}) {
      Scalar distance = step > 0 ? step - fraction : fraction - step;
      taps.push_back({getPixelIndex(whole, step, resampler.getLastIndex(i)),
                      weighCubically(distance, step == 0 || step == 1)});
    }
    return taps;
  });
}

void pdop::populateInterpolationToLinalgPatterns(LinalgConversion &conversion,
                                                 RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<BicubicInterpOp>(lowerBicubicInterp);
  rules.add<BilinearInterpOp>(lowerLinearInterp<BilinearInterpOp>);
  rules.add<LinearInterpOp>(lowerLinearInterp<LinearInterpOp>);
  rules.add<NearestInterpOp>(lowerNearestInterp);
  rules.add<TrilinearInterpOp>(lowerLinearInterp<TrilinearInterpOp>);
}
