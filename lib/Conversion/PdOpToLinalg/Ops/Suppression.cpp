//===- Suppression.cpp - Lowering non-maximum suppression -----------------===//

#include "PdOp/Dialect/PdOp/Ops/Suppression.h"

#include "../Sorter.h"
#include "Overlap.h"

using namespace mlir;
using namespace mlir::pdop;

static Value lowerNms(NmsOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Array boxes = loops.read(op.getX());
  DimExpr total = boxes.getShape().front();
  Array kept = loops.allocate(total, lowering.getIndexType());
  Scalar count = loops.index(0);
  loops.forEach(loops.index(total), {&count}, [&](Scalar item) {
    Box box = Box::from(readOutline(loops, boxes, item));
    Scalar stays = holdsForAll(loops, count, [&](Scalar place) {
      Box rival = Box::from(readOutline(loops, boxes, kept.at(place)));
      Scalar common = box.intersect(rival).getArea();
      Scalar joint = box.getSignedArea() + rival.getSignedArea() - common;
      return !(common / joint > op.getThreshold());
    });
    kept.set(count, item);
    count = count + stays.toIndex();
  });
  Array out = loops.allocate(loops.toExtent(count), lowering.getI64Type());
  loops.forEach(count, {},
                [&](Scalar place) { out.set(place, kept.at(place)); });
  return loops.reveal(out.finish(), op.getOut());
}

//===----------------------------------------------------------------------===//
// What multiclass_nms3 and matrix_nms share
//===----------------------------------------------------------------------===//

static DimExpr limitCount(const DimExpr &count, int64_t limit) {
  return limit < 0 ? count : min(count, DimExpr(limit));
}

namespace {

/// A list of boxes, each with a class and a score.
struct Detections {
  Detections(Loops &loops, const DimExpr &capacity, Type scoreType)
      : size(loops.index(0)), labels(loops.allocate(capacity, size.getType())),
        boxes(loops.allocate(capacity, size.getType())),
        scores(loops.allocate(capacity, scoreType)) {}

  void append(Scalar label, Scalar box, Scalar score) {
    labels.set(size, label);
    boxes.set(size, box);
    scores.set(size, score);
    size = size + 1;
  }

  Scalar size;
  Array labels;
  /// Counted over all images.
  Array boxes;
  Array scores;
};

/// The best boxes of one class of one image, in order of score.
struct Contest {
  Scalar size;
  function_ref<Outline(Scalar place)> getBox;
  function_ref<Scalar(Scalar place)> getScore;
  /// Adds a box to the winners.
  function_ref<void(Scalar place, Scalar score)> keep;
  /// The variable that `keep` assigns.
  Scalar *winners;
};

/// Builds everything but the suppression within a class.
template <typename Op>
class Detector {
public:
  Detector(Op op, Lowering &lowering, Loops &loops, Value boxCounts = nullptr)
      : op(op), lowering(lowering), loops(loops), boxCounts(boxCounts),
        scores(loops.read(op.getScores())),
        boxes(boxCounts
                  ? loops.read(op.getBboxes())
                  : loops.read(op.getBboxes(),
                               {scores.getShape()[0] * scores.getShape()[2],
                                lowering.getShape(op.getBboxes()).back()})),
        maxBoxes(scores.getShape()[boxCounts ? 0 : 2]) {}

  const Array &getBoxes() const { return boxes; }
  DimExpr getMaxContestants() { return limitCount(maxBoxes, op.getNmsTopK()); }

  SmallVector<Value> build(function_ref<void(const Contest &)> suppress,
                           bool groupsByClass);

private:
  Outline getBox(Scalar label, Scalar box) {
    return boxCounts ? readOutline(loops, boxes, {box, label})
                     : readOutline(loops, boxes, box);
  }
  /// The image has `size` boxes, from `first` on.
  void holdContests(Scalar image, Scalar first, Scalar size, Sorter &ranking,
                    Detections &winners,
                    function_ref<void(const Contest &)> suppress);
  SmallVector<Value> buildResults(const Detections &found, const Array &counts);

  Op op;
  Lowering &lowering;
  Loops &loops;
  /// Is given if each class has boxes of its own.
  Value boxCounts;
  Array scores;
  Array boxes;
  DimExpr maxBoxes;
};

} // namespace

template <typename Op>
void Detector<Op>::holdContests(Scalar image, Scalar first, Scalar size,
                                Sorter &ranking, Detections &winners,
                                function_ref<void(const Contest &)> suppress) {
  Scalar classes = loops.index(scores.getShape()[1]);
  loops.forEach(classes, {&winners.size}, [&](Scalar label) {
    auto getScore = [&](Scalar box) {
      return boxCounts ? scores.at({first + box, label})
                       : scores.at({image, label, box});
    };
    Scalar isBackground = label == loops.index(op.getBackgroundLabel());
    Scalar contestants = ranking.sort(
        choose(isBackground, size.like(0), size),
        [&](Scalar a, Scalar b) { return getScore(a) > getScore(b); },
        [&](Scalar box) { return getScore(box) > op.getScoreThreshold(); });
    suppress(
        {contestants,
         [&](Scalar place) { return getBox(label, first + ranking[place]); },
         [&](Scalar place) { return getScore(ranking[place]); },
         [&](Scalar place, Scalar score) {
           winners.append(label, first + ranking[place], score);
         },
         &winners.size});
  });
}

template <typename Op>
SmallVector<Value>
Detector<Op>::build(function_ref<void(const Contest &)> suppress,
                    bool groupsByClass) {
  DimExpr images = lowering.getShape(op.getCounts()).front();
  DimExpr maxWinners = scores.getShape()[1] * getMaxContestants();
  DimExpr maxKept = limitCount(maxWinners, op.getKeepTopK());
  Sorter ranking(loops, maxBoxes, getMaxContestants());
  Sorter best(loops, maxWinners, maxKept);
  Sorter grouped(loops, maxKept, maxKept);
  Detections winners(loops, maxWinners, scores.getScalarType());
  Detections found(loops, min(images * maxKept, product(scores.getShape())),
                   scores.getScalarType());
  Array counts = loops.allocate(images, lowering.getI32Type());
  std::optional<Array> sizes;
  if (boxCounts)
    sizes = loops.read(boxCounts, images);

  Scalar first = loops.index(0);
  loops.forEach(loops.index(images), {&first, &found.size}, [&](Scalar image) {
    Scalar size = sizes ? sizes->at(image).toIndex() : loops.index(maxBoxes);
    if (sizes)
      loops.check(size >= 0 && size <= loops.index(maxBoxes) - first,
                  "has a 'rois_num' that does not match 'bboxes'");
    winners.size = loops.index(0);
    holdContests(image, first, size, ranking, winners, suppress);
    first = first + size;

    Scalar kept = best.sort(winners.size, [&](Scalar a, Scalar b) {
      return winners.scores.at(a) > winners.scores.at(b);
    });
    // Within a class the order is by score, or by index for a class's own
    // boxes.
    auto getGroup = [&](Scalar place) {
      Scalar label = winners.labels.at(best[place]);
      return sizes ? label * first + winners.boxes.at(best[place]) : label;
    };
    if (groupsByClass)
      grouped.sort(
          kept, [&](Scalar a, Scalar b) { return getGroup(a) < getGroup(b); });
    loops.forEach(kept, {&found.size}, [&](Scalar place) {
      Scalar winner = best[groupsByClass ? grouped[place] : place];
      found.append(winners.labels.at(winner), winners.boxes.at(winner),
                   winners.scores.at(winner));
    });
    counts.set(image, kept);
  });
  return buildResults(found, counts);
}

template <typename Op>
SmallVector<Value> Detector<Op>::buildResults(const Detections &found,
                                              const Array &counts) {
  DimExpr total = loops.toExtent(found.size);
  Array rows = loops.allocate({total, lowering.getShape(op.getOut()).back()},
                              getElementTypeOrSelf(op.getOut()));
  Array indices = loops.allocate({total, DimExpr(1)}, lowering.getI32Type());
  loops.forEach(found.size, {}, [&](Scalar row) {
    Scalar label = found.labels.at(row);
    Scalar index = found.boxes.at(row);
    Outline fields = {label, found.scores.at(row)};
    fields.append(getBox(label, index));
    writeRow(loops, rows, row, fields);
    if (boxCounts)
      index = index * loops.index(scores.getShape()[1]) + label;
    indices.set({row, loops.index(0)}, index);
  });
  return {loops.reveal(rows.finish(), op.getOut()), indices.finish(),
          counts.finish()};
}

//===----------------------------------------------------------------------===//
// multiclass_nms3 and matrix_nms
//===----------------------------------------------------------------------===//

static SmallVector<Value> lowerMulticlassNms(MulticlassNms3Op op,
                                             Lowering &lowering) {
  Loops loops(op, lowering);
  Value boxCounts =
      getRank(op.getScores()) == 2 ? Value(op.getRoisNum()) : Value();
  Detector<MulticlassNms3Op> detector(op, lowering, loops, boxCounts);
  Suppressor suppressor(
      loops, detector.getBoxes(), detector.getMaxContestants(),
      {op.getNmsThreshold(), op.getNmsEta(), op.getNormalized()});
  auto suppress = [&](const Contest &contest) {
    suppressor.run(
        contest.size, contest.size, contest.getBox, *contest.winners,
        [&](Scalar place) { contest.keep(place, contest.getScore(place)); });
  };
  return detector.build(suppress, /*groupsByClass=*/true);
}

static SmallVector<Value> lowerMatrixNms(MatrixNmsOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Detector<MatrixNmsOp> detector(op, lowering, loops);
  Type type = getComputeType(getElementTypeOrSelf(op.getScores()));
  // A rival that is itself covered by a better box suppresses less.
  Array covered = loops.allocate(detector.getMaxContestants(), type);

  auto getDecay = [&](Scalar overlap, Scalar cover) {
    if (!op.getUseGaussian())
      return (1 - overlap) / (1 - cover);
    return exponential((cover * cover - overlap * overlap) *
                       op.getGaussianSigma());
  };
  auto suppress = [&](const Contest &contest) {
    loops.forEach(contest.size, contest.winners, [&](Scalar place) {
      Outline box = contest.getBox(place);
      Scalar cover = loops.constant(0, type);
      Scalar decay = cover.like(1);
      loops.forEach(place, {&cover, &decay}, [&](Scalar rival) {
        Scalar overlap =
            getOverlap(loops, box, contest.getBox(rival), op.getNormalized());
        // Equal boxes give 0 / 0, which must not count.
        cover = choose(overlap > cover, overlap, cover);
        Scalar factor = getDecay(overlap, covered.at(rival));
        decay = choose(factor < decay, factor, decay);
      });
      covered.set(place, cover);
      Scalar score = contest.getScore(place) * decay;
      loops.when(score > op.getPostThreshold(), contest.winners,
                 [&] { contest.keep(place, score); });
    });
  };
  return detector.build(suppress, /*groupsByClass=*/false);
}

void pdop::populateSuppressionToLinalgPatterns(LinalgConversion &conversion,
                                               RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<MatrixNmsOp>(lowerMatrixNms);
  rules.add<MulticlassNms3Op>(lowerMulticlassNms);
  rules.add<NmsOp>(lowerNms);
}
