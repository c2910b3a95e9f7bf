//===- Shuffling.cpp - Lowering moves between pixels and channels ---------===//

#include "PdOp/Dialect/PdOp/Ops/Shuffling.h"

#include "../Loops.h"

using namespace mlir;
using namespace mlir::pdop;

static Value lowerPixelShuffle(PixelShuffleOp op, Lowering &lowering) {
  Value factor = lowering.getIndex(op.getUpscaleFactor());
  return lowering.rearrange(
      op.getX(), lowering.getShape(op.getOut()),
      [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        Value &channel = indices[getChannelAxis(op.getDataFormat(), 4)];
        for (int64_t i : {0, 1}) {
          Value &pixel = indices[getSpatialAxis(op.getDataFormat(), i)];
          Scalar remainder = Scalar(b, pixel) % factor;
          channel = Scalar(b, channel) * factor + remainder;
          pixel = Scalar(b, pixel) / factor;
        }
      });
}

static Value lowerPixelUnshuffle(PixelUnshuffleOp op, Lowering &lowering) {
  Value factor = lowering.getIndex(op.getDownscaleFactor());
  return lowering.rearrange(
      op.getX(), lowering.getShape(op.getOut()),
      [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        Value &channel = indices[getChannelAxis(op.getDataFormat(), 4)];
        for (int64_t i : {1, 0}) {
          Value &pixel = indices[getSpatialAxis(op.getDataFormat(), i)];
          Scalar remainder = Scalar(b, channel) % factor;
          pixel = Scalar(b, pixel) * factor + remainder;
          channel = Scalar(b, channel) / factor;
        }
      });
}

static Value lowerChannelShuffle(ChannelShuffleOp op, Lowering &lowering) {
  Dims shape = lowering.getShape(op.getX());
  int64_t axis = getChannelAxis(op.getDataFormat(), 4);
  Value groups = lowering.getIndex(op.getGroups());
  Value groupSize = lowering.getIndex(floorDiv(shape[axis], op.getGroups()));
  return lowering.rearrange(op.getX(), shape,
                            [&](ScalarBuilder &b, SmallVector<Value> &indices) {
                              Scalar channel(b, indices[axis]);
                              Scalar groupStart = channel % groups * groupSize;
                              indices[axis] = groupStart + channel / groups;
                            });
}

/// Builds the result with separate axes for the window and for its positions,
/// so that no index needs a division.
static Value lowerUnfold(UnfoldOp op, Lowering &lowering) {
  Window window = op.getWindow(lowering.getTable());
  const WindowAxis &rows = window[0];
  const WindowAxis &columns = window[1];
  Value padded = lowering.pad(op.getX(), {0, 0, rows.before, columns.before},
                              {0, 0, rows.after, columns.after},
                              getZero(op.getType().getElementType()));
  Dims input = lowering.getShape(op.getX());
  Dims shape{input[0],     input[1],    rows.size,
             columns.size, rows.output, columns.output};
  Value patches = lowering.rearrange(
      padded, shape, [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        for (auto [i, axis] : llvm::enumerate(window)) {
          Scalar start =
              Scalar(b, indices[4 + i]) * lowering.getIndex(axis.stride);
          indices[2 + i] = start + Scalar(b, indices[2 + i]) *
                                       lowering.getIndex(axis.dilation);
        }
        indices.truncate(4);
      });
  return lowering.reshape(patches, lowering.getShape(op.getOut()));
}

static Value lowerFold(FoldOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Window window = op.getWindow(lowering.getTable());
  Dims shape = lowering.getShape(op.getOut());
  Type type = op.getType().getElementType();
  Array sums = loops.allocateZeros(shape, getSumType(type));
  Array patches =
      loops.read(op.getX(), {shape[0], shape[1], window[0].size, window[1].size,
                             window[0].output, window[1].output});
  loops.forEachIndex(patches.getShape(), {}, [&](ArrayRef<Scalar> source) {
    SmallVector<Scalar> place(source.take_front(2));
    Scalar isInside = loops.constant(1, lowering.getI1Type());
    for (auto [i, axis] : llvm::enumerate(window)) {
      Scalar pixel = source[4 + i] * loops.index(axis.stride) +
                     source[2 + i] * loops.index(axis.dilation) -
                     loops.index(axis.before);
      isInside = isInside && pixel >= 0 && pixel < loops.index(axis.input);
      place.push_back(pixel);
    }
    loops.when(isInside, {}, [&] { sums.add(place, patches.at(source)); });
  });
  return lowering.convert(sums.finish(), type);
}

void pdop::populateShufflingToLinalgPatterns(LinalgConversion &conversion,
                                             RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<ChannelShuffleOp>(lowerChannelShuffle);
  rules.add<FoldOp>(lowerFold);
  rules.add<PixelShuffleOp>(lowerPixelShuffle);
  rules.add<PixelUnshuffleOp>(lowerPixelUnshuffle);
  rules.add<UnfoldOp>(lowerUnfold);
}
