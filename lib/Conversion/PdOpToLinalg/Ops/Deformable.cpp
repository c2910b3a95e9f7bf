//===- Deformable.cpp - Lowering the samples of a deformable convolution --===//

#include "PdOp/Dialect/PdOp/Ops/Deformable.h"

#include "../Lowering.h"
#include "Taps.h"

using namespace mlir;
using namespace mlir::pdop;

static Value lowerPatches(DeformablePatchesOp op, Lowering &lowering) {
  Dims input = lowering.getShape(op.getX());
  Dims shape = lowering.getShape(op.getOut());
  Type type = op.getType().getElementType();
  Type wide = getComputeType(type);
  SmallVector<int64_t> paddings = op.getPaddings();
  auto index = [&](const DimExpr &extent) { return lowering.getIndex(extent); };
  auto sample = [&](ScalarBuilder &b, ValueRange indices) -> Value {
    Scalar tap(b, indices[4]);
    Scalar channel = Scalar(b, indices[3]) * index(shape[5]) + indices[5];
    Scalar field = tap;
    if (int64_t groups = op.getDeformableGroups(); groups > 1)
      field = channel / index(max(floorDiv(input[3], groups), 1)) *
                  index(shape[4]) +
              tap;
    auto read = [&](Value tensor, Scalar last) {
      SmallVector<Value> place(indices.take_front(3));
      place.push_back(last);
      return Scalar(b, Lowering::extract(b, tensor, place)).to(wide);
    };

    Value width = index(op.getKernelSizes()[1]);
    SmallVector<AxisTaps> axes;
    for (int64_t axis : {0, 1}) {
      Scalar step = axis == 0 ? tap / width : tap % width;
      Scalar regular =
          Scalar(b, indices[1 + axis]) * index(op.getStrides()[axis]) +
          step * index(op.getDilations()[axis]) -
          index(paddings[axis * paddings.size() / 2]);
      Scalar place = getPixelPlace(regular, wide) +
                     read(op.getOffset(), field * 2 + index(axis));
      // Paddle takes a place that is not finite to lie outside.
      place = choose(absolute(place) < HUGE_VAL, place, place.like(-2));
      axes.push_back({1 + axis, makeLinearTapsOrZeros(
                                    place, {b, index(input[1 + axis] - 1)})});
    }
    SmallVector<Value> source(indices.take_front(3));
    source.push_back(channel);
    Scalar pixel(b, blendTaps(b, op.getX(), source, axes));
    return op.getMask() ? (pixel.to(wide) * read(op.getMask(), field)).to(type)
                        : pixel;
  };
  return lowering.generate(shape, type, sample);
}

void pdop::populateDeformableToLinalgPatterns(LinalgConversion &conversion,
                                              RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<DeformablePatchesOp>(lowerPatches);
}
