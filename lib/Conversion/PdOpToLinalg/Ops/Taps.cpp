//===- Taps.cpp - Weighted sums of nearby pixels --------------------------===//

#include "Taps.h"

#include "../Lowering.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::pdop;

Scalar pdop::getPixelPlace(Scalar index, Type type) {
  return index.to(index.getBuilder().getI32Type()).to(type);
}

Value pdop::getPixelIndex(Scalar place, int step, Value last) {
  // Long before this, an `f32` cannot tell neighbouring pixels apart.
  constexpr double kFarthest = 0x1p30;
  ScalarBuilder &b = place.getBuilder();
  Scalar whole = choose(place < kFarthest, place, place.like(kFarthest))
                     .to(b.getI32Type());
  Scalar limit = minimum(Scalar(b, last), kFarthest).to(b.getI32Type());
  return clampTo(whole + step, limit).toIndex();
}

Tap pdop::makeTapOrZero(Scalar place, Scalar last, Value weight) {
  // The test is made on floats, as a place may be NaN or beyond any index.
  Scalar isPastStart = place >= 0;
  Scalar isInside = both(isPastStart, place <= last.to(place.getType()));
  return {getPixelIndex(choose(isInside, place, place.like(0)), 0, last),
          weight, isInside};
}

SmallVector<Tap, 4> pdop::makeLinearTapsOrZeros(Scalar place, Scalar last) {
  Scalar before = roundDown(place);
  Scalar after = before + 1;
  return {makeTapOrZero(before, last, after - place),
          makeTapOrZero(after, last, place - before)};
}

/// One term of the sum, in the type of the weights.
static Value weighPixel(ScalarBuilder &b, Value x, ValueRange indices,
                        ArrayRef<AxisTaps> axes, ArrayRef<int64_t> choices) {
  SmallVector<Value> source(indices);
  SmallVector<Value> weights;
  Value isInside;
  for (auto [axis, choice] : llvm::zip_equal(axes, choices)) {
    const Tap &tap = axis.taps[choice];
    source[axis.axis] = tap.index;
    if (tap.weight)
      weights.push_back(tap.weight);
    if (tap.isInside)
      isInside = isInside ? both({b, isInside}, tap.isInside) : tap.isInside;
  }

  Type type = getElementTypeOrSelf(x);
  Value pixel = Lowering::extract(b, x, source);
  if (isInside)
    pixel = choose({b, isInside}, pixel,
                   b.create<arith::ConstantOp>(getZero(type)));
  if (weights.empty())
    return pixel;
  Scalar term(b, convertScalar(b, pixel, type, weights.front().getType()));
  for (Value weight : weights)
    term = term * weight;
  return term;
}

Value pdop::blendTaps(ScalarBuilder &b, Value x, ValueRange indices,
                      ArrayRef<AxisTaps> axes) {
  SmallVector<int64_t> counts;
  for (const AxisTaps &axis : axes)
    counts.push_back(static_cast<int64_t>(axis.taps.size()));
  // Integers are truncated, which shows any other order of rounding than
  // Paddle's. It varies the rows of an image fastest, but the columns of a
  // volume.
  SmallVector<int64_t> strides = computeStrides(counts);
  if (axes.size() == 2)
    strides = {1, counts[0]};

  Value sum;
  for (int64_t term = 0; term < computeProduct(counts); ++term) {
    SmallVector<int64_t> choices;
    for (auto [stride, count] : llvm::zip_equal(strides, counts))
      choices.push_back(term / stride % count);
    Value pixel = weighPixel(b, x, indices, axes, choices);
    sum = sum ? Scalar(b, sum) + pixel : pixel;
  }
  return convertScalar(b, sum, sum.getType(), getElementTypeOrSelf(x));
}
