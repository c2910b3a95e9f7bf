//===- Boxes.cpp - Lowering the pooling of boxes --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Boxes.h"

#include "Overlap.h"

using namespace mlir;
using namespace mlir::pdop;

/// Visits each box, with the image that it lies in.
template <typename Op>
static void forEachRoi(Op op, Loops &loops,
                       function_ref<void(Scalar image, Scalar box)> visit) {
  Array counts = loops.read(op.getBoxesNum());
  DimExpr total = loops.read(op.getBoxes()).getShape().front();
  forEachGroup(loops, counts, total, "'boxes_num'", {},
               [&](Scalar image, Scalar first, Scalar count) {
                 loops.forEach(count, {},
                               [&](Scalar box) { visit(image, first + box); });
               });
}

//===----------------------------------------------------------------------===//
// roi_align
//===----------------------------------------------------------------------===//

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
  Dims shape = lowering.getShape(op.getOut());
  Array out = loops.allocateZeros({shape[0], shape[2], shape[3], shape[1]},
                                  x.getScalarType());
  forEachRoi(op, loops, [&](Scalar image, Scalar box) {
    poolRoi(op, loops, x, image, box, out);
  });
  return lowering.convert(
      lowering.transpose(out.finish(), getPermutationTo(Layout::NCHW)),
      op.getType().getElementType());
}

//===----------------------------------------------------------------------===//
// roi_pool, psroi_pool
//===----------------------------------------------------------------------===//

namespace {
/// Where a box's bins lie along one axis. Bin `i` starts at pixel
/// `shift + floor(begin + i * size)`.
struct RoiBins {
  Scalar begin;
  Scalar size;
  Scalar shift;

  /// The first pixel of a bin, and how many it has.
  std::pair<Scalar, Scalar> locate(Scalar bin, Scalar pixels) const {
    Type type = size.getType();
    auto toPixel = [&](Scalar place) {
      place = place + shift;
      return choose(place > 0, minimum(place, pixels.to(type)), place.like(0))
          .toIndex();
    };
    Scalar first = toPixel(roundDown(bin.to(type) * size + begin));
    Scalar past = toPixel(roundUp((bin + 1).to(type) * size + begin));
    return {first, maximum(past - first, 0)};
  }
};

/// The pixels of one element of the result.
struct RoiBin {
  Scalar image;
  ArrayRef<Scalar> place;
  Scalar top;
  Scalar height;
  Scalar left;
  Scalar width;

  void forEachPixel(Loops &loops, Loops::Variables variables,
                    function_ref<void(Scalar, Scalar)> visit) const {
    loops.forEach(height, variables, [&](Scalar row) {
      loops.forEach(width, variables,
                    [&](Scalar column) { visit(top + row, left + column); });
    });
  }
};
} // namespace

/// `cut` gets the first and last coordinates of an axis, and its count of bins.
template <typename Op>
static void forEachRoiBin(Op op, Loops &loops, const Array &out,
                          function_ref<RoiBins(Scalar, Scalar, double)> cut,
                          function_ref<void(const RoiBin &)> visit) {
  Array boxes = loops.read(op.getBoxes());
  Dims input = loops.read(op.getX()).getShape();
  forEachRoi(op, loops, [&](Scalar image, Scalar box) {
    auto at = [&](int64_t field) {
      return boxes.at({box, loops.index(field)});
    };
    RoiBins rows = cut(at(1), at(3), op.getPooledHeight());
    RoiBins columns = cut(at(0), at(2), op.getPooledWidth());
    loops.forEachIndex(
        ArrayRef(out.getShape()).drop_front(), {}, [&](ArrayRef<Scalar> bin) {
          auto [top, height] = rows.locate(bin[1], loops.index(input[2]));
          auto [left, width] = columns.locate(bin[2], loops.index(input[3]));
          visit(
              {image, {box, bin[0], bin[1], bin[2]}, top, height, left, width});
        });
  });
}

static SmallVector<Value> lowerRoiPool(RoiPoolOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Array x = loops.read(op.getX());
  Dims shape = lowering.getShape(op.getOut());
  Array out = loops.allocate(shape, getElementTypeOrSelf(op.getOut()));
  Array places = loops.allocate(shape, lowering.getI64Type());
  auto cut = [&](Scalar first, Scalar last, double bins) {
    first = roundAway(first * op.getSpatialScale());
    last = roundAway(last * op.getSpatialScale());
    Scalar size = maximum(last - first + 1, 1).to(lowering.getF32Type()) / bins;
    return RoiBins{size.like(0), size, first.to(size.getType())};
  };
  forEachRoiBin(op, loops, out, cut, [&](const RoiBin &bin) {
    Scalar best =
        loops.constant(std::numeric_limits<float>::lowest(), x.getScalarType());
    best = choose(bin.height * bin.width == 0, best.like(0), best);
    Scalar place = loops.index(-1);
    bin.forEachPixel(loops, {&best, &place}, [&](Scalar row, Scalar column) {
      Scalar pixel = x.at({bin.image, bin.place[1], row, column});
      Scalar isBetter = pixel > best;
      best = choose(isBetter, pixel, best);
      place =
          choose(isBetter, row * loops.index(x.getShape()[3]) + column, place);
    });
    out.set(bin.place, best);
    places.set(bin.place, place);
  });
  return {out.finish(), places.finish()};
}

static Value lowerPsroiPool(PsroiPoolOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Array x = loops.read(op.getX());
  Dims shape = lowering.getShape(op.getOut());
  Array out = loops.allocate(shape, getElementTypeOrSelf(op.getOut()));
  auto cut = [&](Scalar first, Scalar last, double bins) {
    first = roundAway(first) * op.getSpatialScale();
    last = (roundAway(last) + 1) * op.getSpatialScale();
    return RoiBins{first, maximum(last - first, 0.1) / bins, first.like(0)};
  };
  forEachRoiBin(op, loops, out, cut, [&](const RoiBin &bin) {
    Scalar channel = (bin.place[1] * loops.index(shape[2]) + bin.place[2]) *
                         loops.index(shape[3]) +
                     bin.place[3];
    Scalar sum = loops.constant(0, lowering.getF64Type());
    bin.forEachPixel(loops, {&sum}, [&](Scalar row, Scalar column) {
      sum = sum + x.at({bin.image, channel, row, column}).to(sum.getType());
    });
    out.set(bin.place,
            sum / maximum(bin.height * bin.width, 1).to(sum.getType()));
  });
  return out.finish();
}

void pdop::populateBoxesToLinalgPatterns(LinalgConversion &conversion,
                                         RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<PsroiPoolOp>(lowerPsroiPool);
  rules.add<RoiAlignOp>(lowerRoiAlign);
  rules.add<RoiPoolOp>(lowerRoiPool);
}
