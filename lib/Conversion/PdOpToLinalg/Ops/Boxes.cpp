//===- Boxes.cpp - Lowering roi_align -------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Boxes.h"

#include "../Loops.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// The two pixels around a sample along one axis, and their weights.
struct RoiSample {
  Scalar isInside;
  Scalar low;
  Scalar high;
  Scalar highWeight;
};

/// How one axis of a box is cut into bins, and each bin into samples.
class RoiAxis {
public:
  RoiAxis(RoiAlignOp op, Scalar first, Scalar last, int64_t bins, Scalar pixels)
      : begin(first * op.getSpatialScale() - (op.getAligned() ? 0.5 : 0)),
        binSize((last - first) * op.getSpatialScale()), samples(binSize),
        pixels(pixels) {
    if (!op.getAligned())
      binSize = maximum(binSize, 1);
    binSize = binSize / static_cast<double>(bins);
    samples = op.getSamplingRatio() > 0
                  ? binSize.like(static_cast<double>(op.getSamplingRatio()))
                  : maximum(roundUp(binSize), 0);
  }

  /// In each bin, as a float.
  Scalar getSamples() const { return samples; }

  RoiSample locate(Scalar bin, Scalar sample) const {
    Type type = begin.getType();
    Scalar place =
        begin + binSize * (bin.to(type) + (sample.to(type) + 0.5) / samples);
    Scalar isInside = place >= -1 && place <= pixels.to(type);
    place = choose(isInside, maximum(place, 0), place.like(0));
    Scalar low = minimum(place.toIndex(), pixels - 1);
    return {isInside, low, minimum(low + 1, pixels - 1), place - low.to(type)};
  }

private:
  Scalar begin;
  Scalar binSize;
  Scalar samples;
  Scalar pixels;
};

} // namespace

/// Pools one box of one image of `x` into `out`, which is zero. Both are NHWC.
static void poolRoi(RoiAlignOp op, Loops &loops, const Array &x, Scalar image,
                    Scalar box, const Array &out) {
  Array boxes = loops.read(op.getBoxes());
  auto at = [&](int64_t field) { return boxes.at({box, loops.index(field)}); };
  RoiAxis rows(op, at(1), at(3), op.getPooledHeight(),
               loops.index(x.getShape()[1]));
  RoiAxis columns(op, at(0), at(2), op.getPooledWidth(),
                  loops.index(x.getShape()[2]));
  // A box that is not finite, or nearly so, would never be finished.
  constexpr double kMaxSamples = 4096;
  loops.check(rows.getSamples() <= kMaxSamples &&
                  columns.getSamples() <= kMaxSamples,
              "has a box that needs too many samples");
  Scalar samples = rows.getSamples() * columns.getSamples();
  Scalar channels = loops.index(x.getShape()[3]);

  auto addSample = [&](ArrayRef<Scalar> bin, const RoiSample &row,
                       const RoiSample &column) {
    loops.forEach(channels, {}, [&](Scalar channel) {
      auto mix = [](Scalar low, Scalar high, Scalar weight) {
        return low * (1 - weight) + high * weight;
      };
      auto readRow = [&](Scalar y) {
        return mix(x.at({image, y, column.low, channel}),
                   x.at({image, y, column.high, channel}), column.highWeight);
      };
      Scalar value = mix(readRow(row.low), readRow(row.high), row.highWeight);
      SmallVector<Scalar> place{box, bin[0], bin[1], channel};
      out.set(place, out.at(place) + value / samples);
    });
  };
  loops.forEachIndex(
      {out.getShape()[1], out.getShape()[2]}, {}, [&](ArrayRef<Scalar> bin) {
        loops.forEach(rows.getSamples().toIndex(), {}, [&](Scalar y) {
          RoiSample row = rows.locate(bin[0], y);
          loops.forEach(columns.getSamples().toIndex(), {}, [&](Scalar across) {
            RoiSample column = columns.locate(bin[1], across);
            loops.when(row.isInside && column.isInside, {},
                       [&] { addSample(bin, row, column); });
          });
        });
      });
}

/// Works in NHWC, so that each sample is located once for all channels.
static Value lowerRoiAlign(RoiAlignOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Array x =
      loops.read(lowering.transpose(op.getX(), getPermutationTo(Layout::NHWC)));
  Array counts = loops.read(op.getBoxesNum());
  Dims shape = lowering.getShape(op.getOut());
  Array out = loops.allocate({shape[0], shape[2], shape[3], shape[1]},
                             x.getScalarType());
  loops.forEachIndex(out.getShape(), {}, [&](ArrayRef<Scalar> place) {
    out.set(place, loops.constant(0, x.getScalarType()));
  });

  constexpr const char *kProblem =
      "has a 'boxes_num' that does not match 'boxes'";
  Scalar total = loops.index(shape[0]);
  Scalar first = loops.index(0);
  loops.forEach(loops.index(x.getShape()[0]), {&first}, [&](Scalar image) {
    Scalar count = counts.at(image).toIndex();
    loops.check(count >= 0 && count <= total - first, kProblem);
    loops.forEach(count, {}, [&](Scalar box) {
      poolRoi(op, loops, x, image, first + box, out);
    });
    first = first + count;
  });
  loops.check(first == total, kProblem);
  return lowering.convert(
      lowering.transpose(out.finish(), getPermutationTo(Layout::NCHW)),
      op.getType().getElementType());
}

void pdop::addBoxesLowerings(LoweringTable &table) {
  table.add<RoiAlignOp>(lowerRoiAlign);
}
