//===- Proposals.cpp - Lowering region proposals --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Proposals.h"

#include "../Sorter.h"
#include "Overlap.h"

using namespace mlir;
using namespace mlir::pdop;

//===----------------------------------------------------------------------===//
// generate_proposals
//===----------------------------------------------------------------------===//

static DimExpr limitIfPositive(const DimExpr &count, int64_t limit) {
  return limit > 0 ? min(count, DimExpr(limit)) : count;
}

/// Moves and scales an anchor, and clips it to the image.
static Outline decodeProposal(const Outline &anchor, const Outline &variance,
                              const Outline &delta, ArrayRef<Scalar> image,
                              double margin) {
  // No box grows beyond this many times its anchor.
  constexpr double kMaxGrowth = 1000.0 / 16;
  Outline box = anchor;
  for (size_t axis : {0, 1}) {
    Scalar size = anchor[axis + 2] - anchor[axis] + margin;
    Scalar centre =
        variance[axis] * delta[axis] * size + (anchor[axis] + size * 0.5);
    Scalar growth = exponential(
        minimum(variance[axis + 2] * delta[axis + 2], std::log(kMaxGrowth)));
    Scalar half = growth * size * 0.5;
    auto clip = [&](Scalar edge) {
      return maximum(minimum(edge, image[axis] - margin), 0);
    };
    box[axis] = clip(centre - half);
    box[axis + 2] = clip(centre + half - margin);
  }
  return box;
}

static Scalar isWorthProposing(GenerateProposalsOp op, const Outline &box,
                               ArrayRef<Scalar> image) {
  auto fits = [&](size_t axis) {
    Scalar size = box[axis + 2] - box[axis] + (op.getPixelOffset() ? 1 : 0);
    Scalar isLarge = size >= std::max(op.getMinSize(), 1.0);
    return op.getPixelOffset()
               ? isLarge && box[axis] + size * 0.5 <= image[axis]
               : isLarge;
  };
  return fits(0) && fits(1);
}

namespace {
/// A list of boxes, each with a score.
struct ScoredBoxes {
  ScoredBoxes(Loops &loops, const DimExpr &capacity, Type type)
      : loops(loops), size(loops.index(0)),
        boxes(loops.allocate({capacity, DimExpr(4)}, type)),
        scores(loops.allocate(capacity, type)) {}

  Outline getBox(Scalar row) const { return readOutline(loops, boxes, row); }
  void append(const Outline &box, Scalar score) {
    writeRow(loops, boxes, size, box);
    scores.set(size, score);
    size = size + 1;
  }

  Loops &loops;
  Scalar size;
  Array boxes;
  Array scores;
};
} // namespace

static SmallVector<Value> lowerGenerateProposals(GenerateProposalsOp op,
                                                 Lowering &lowering) {
  Loops loops(op, lowering);
  Dims shape = lowering.getShape(op.getScores());
  DimExpr images = shape.front();
  DimExpr total = product(ArrayRef(shape).drop_front());
  auto byCell = [&](Value x) {
    return lowering.transpose(x, getPermutationTo(Layout::NHWC));
  };
  Array scores = loops.read(byCell(op.getScores()), {images, total});
  Array deltas =
      loops.read(byCell(op.getBboxDeltas()), {images, total, DimExpr(4)});
  Array anchors = loops.read(op.getAnchors(), {total, DimExpr(4)});
  Array variances = loops.read(op.getVariances(), {total, DimExpr(4)});
  Array sizes = loops.read(op.getImShape());

  bool suppresses = op.getNmsThresh() > 0;
  DimExpr maxRanked = limitIfPositive(total, op.getPreNmsTopN());
  DimExpr maxKept =
      limitIfPositive(maxRanked, suppresses ? op.getPostNmsTopN() : 0);
  Type type = scores.getScalarType();
  Sorter ranking(loops, total, maxRanked);
  ScoredBoxes candidates(loops, maxRanked, type);
  ScoredBoxes kept(loops, images * max(maxKept, 1), type);
  Suppressor suppressor(loops, anchors, maxKept,
                        {op.getNmsThresh(), op.getEta(), !op.getPixelOffset()});
  Array counts = loops.allocate(images, lowering.getI32Type());

  loops.forEach(loops.index(images), {&kept.size}, [&](Scalar image) {
    Scalar ranked = ranking.sort(loops.index(total), [&](Scalar a, Scalar b) {
      return scores.at({image, a}) > scores.at({image, b});
    });
    SmallVector<Scalar> size = {sizes.at({image, loops.index(1)}),
                                sizes.at({image, loops.index(0)})};
    candidates.size = loops.index(0);
    loops.forEach(ranked, {&candidates.size}, [&](Scalar place) {
      Scalar anchor = ranking[place];
      Outline box = decodeProposal(readOutline(loops, anchors, anchor),
                                   readOutline(loops, variances, anchor),
                                   readOutline(loops, deltas, {image, anchor}),
                                   size, op.getPixelOffset() ? 1 : 0);
      loops.when(isWorthProposing(op, box, size), {&candidates.size},
                 [&] { candidates.append(box, scores.at({image, anchor})); });
    });

    Scalar first = kept.size;
    auto getBox = [&](Scalar row) { return candidates.getBox(row); };
    auto keep = [&](Scalar row) {
      kept.append(getBox(row), candidates.scores.at(row));
    };
    if (suppresses)
      suppressor.run(candidates.size, loops.index(maxKept), getBox, kept.size,
                     keep);
    else
      loops.forEach(candidates.size, {&kept.size}, keep);
    Scalar zero = loops.constant(0, type);
    loops.when(kept.size == first, {&kept.size},
               [&] { kept.append(Outline(4, zero), zero); });
    counts.set(image, kept.size - first);
  });

  DimExpr rows = loops.toExtent(kept.size);
  Type element = getElementTypeOrSelf(op.getScores());
  Array boxes = loops.allocate({rows, DimExpr(4)}, element);
  Array probabilities = loops.allocate({rows, DimExpr(1)}, element);
  loops.forEach(kept.size, {}, [&](Scalar row) {
    writeRow(loops, boxes, row, kept.getBox(row));
    writeRow(loops, probabilities, row, kept.scores.at(row));
  });
  return {loops.reveal(boxes.finish(), op.getRpnRois()), probabilities.finish(),
          counts.finish()};
}

//===----------------------------------------------------------------------===//
// distribute_fpn_proposals, collect_fpn_proposals
//===----------------------------------------------------------------------===//

/// Counts from the lowest level.
static Scalar findPyramidLevel(DistributeFpnProposalsOp op, const Box &box) {
  Scalar side = squareRoot(box.getArea(op.getPixelOffset() ? 1 : 0));
  Scalar level = roundDown(
      logarithmBase2(side / static_cast<double>(op.getReferScale()) + 1e-6) +
      static_cast<double>(op.getReferLevel()));
  level = minimum(level, static_cast<double>(op.getMaxLevel())) -
          static_cast<double>(op.getMinLevel());
  return choose(level > 0, level, level.like(0)).toIndex();
}

static SmallVector<Value> lowerDistribution(DistributeFpnProposalsOp op,
                                            Lowering &lowering) {
  Loops loops(op, lowering);
  Array boxes = loops.read(op.getFpnRois());
  Array counts = loops.read(op.getRoisNum());
  DimExpr total = boxes.getShape().front();
  Array levels = loops.allocate(total, lowering.getIndexType());
  loops.forEach(loops.index(total), {}, [&](Scalar box) {
    levels.set(box,
               findPyramidLevel(op, Box::from(readOutline(loops, boxes, box))));
  });

  Array places = loops.allocate({total, DimExpr(1)}, lowering.getI32Type());
  SmallVector<Value> results;
  SmallVector<Value> levelCounts;
  Scalar placed = loops.index(0);
  for (auto [number, result] : llvm::enumerate(op.getMultiFpnRois())) {
    Scalar level = loops.index(static_cast<int64_t>(number));
    Array shares = loops.allocate(counts.getShape(), lowering.getI32Type());
    Scalar size = loops.index(0);
    forEachGroup(loops, counts, total, "'rois_num'", {&size},
                 [&](Scalar image, Scalar first, Scalar count) {
                   Scalar before = size;
                   loops.forEach(count, {&size}, [&](Scalar box) {
                     size = size + (levels.at(first + box) == level).toIndex();
                   });
                   shares.set(image, size - before);
                 });

    Array out = loops.allocate({loops.toExtent(size), DimExpr(4)},
                               getElementTypeOrSelf(result));
    Scalar row = loops.index(0);
    loops.forEach(loops.index(total), {&row}, [&](Scalar box) {
      loops.when(levels.at(box) == level, {&row}, [&] {
        writeRow(loops, out, row, readOutline(loops, boxes, box));
        writeRow(loops, places, box, placed + row);
        row = row + 1;
      });
    });
    placed = placed + size;
    results.push_back(loops.reveal(out.finish(), result));
    levelCounts.push_back(shares.finish());
  }
  results.append(levelCounts);
  results.push_back(places.finish());
  return results;
}

static SmallVector<Value> lowerCollection(CollectFpnProposalsOp op,
                                          Lowering &lowering) {
  Loops loops(op, lowering);
  DimExpr total = 0;
  for (Value rois : op.getMultiLevelRois())
    total += lowering.getShape(rois).front();
  Type element = getElementTypeOrSelf(op.getFpnRois());
  ScoredBoxes all(loops, total, getComputeType(element));
  Array images = loops.allocate(total, lowering.getIndexType());
  for (auto [rois, scored, counts] :
       llvm::zip_equal(op.getMultiLevelRois(), op.getMultiLevelScores(),
                       op.getMultiLevelRoisNum())) {
    Array boxes = loops.read(rois);
    DimExpr rows = boxes.getShape().front();
    Array scores = loops.read(scored, rows);
    forEachGroup(loops, loops.read(counts), rows, "'rois_num'", {&all.size},
                 [&](Scalar image, Scalar first, Scalar count) {
                   loops.forEach(count, {&all.size}, [&](Scalar box) {
                     images.set(all.size, image);
                     all.append(readOutline(loops, boxes, first + box),
                                scores.at(first + box));
                   });
                 });
  }

  DimExpr rows = lowering.getShape(op.getFpnRois()).front();
  Sorter best(loops, total, rows);
  Sorter grouped(loops, rows, rows);
  Scalar kept = best.sort(all.size, [&](Scalar a, Scalar b) {
    return all.scores.at(a) > all.scores.at(b);
  });
  grouped.sort(kept, [&](Scalar a, Scalar b) {
    return images.at(best[a]) < images.at(best[b]);
  });
  Array out = loops.allocate({rows, DimExpr(4)}, element);
  Array counts = loops.allocateZeros(lowering.getShape(op.getRoisNum()),
                                     lowering.getI32Type());
  loops.forEach(kept, {}, [&](Scalar row) {
    Scalar box = best[grouped[row]];
    writeRow(loops, out, row, all.getBox(box));
    counts.add(images.at(box), loops.index(1));
  });
  return {out.finish(), counts.finish()};
}

void pdop::populateProposalsToLinalgPatterns(LinalgConversion &conversion,
                                             RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<CollectFpnProposalsOp>(lowerCollection);
  rules.add<DistributeFpnProposalsOp>(lowerDistribution);
  rules.add<GenerateProposalsOp>(lowerGenerateProposals);
}
