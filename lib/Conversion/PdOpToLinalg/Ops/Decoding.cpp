//===- Decoding.cpp - Lowering viterbi_decode and gather_tree -------------===//

#include "PdOp/Dialect/PdOp/Ops/Decoding.h"

#include "../Loops.h"

using namespace mlir;
using namespace mlir::pdop;

/// The greatest of `count` scores, and the first place that has it.
static std::pair<Scalar, Scalar>
findBestScore(Loops &loops, Scalar count,
              function_ref<Scalar(Scalar)> getScore) {
  Scalar place = loops.index(0);
  Scalar best = getScore(place);
  loops.forEach(count, {&best, &place}, [&](Scalar other) {
    Scalar score = getScore(other);
    place = choose(score > best, other, place);
    best = choose(score > best, score, best);
  });
  return {best, place};
}

static SmallVector<Value> lowerViterbi(ViterbiDecodeOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Array potentials = loops.read(op.getPotentials());
  Array moves = loops.read(op.getTransitionParams());
  Array lengths = loops.read(op.getLengths());
  const Dims &shape = potentials.getShape();
  Scalar tags = loops.index(shape[2]);
  Scalar longest = loops.index(0);
  loops.forEach(loops.index(shape[0]), {&longest}, [&](Scalar sequence) {
    longest = maximum(longest, lengths.at(sequence).toIndex());
  });
  loops.check(longest <= loops.index(shape[1]),
              "has a length that is beyond its steps");

  Array scores = loops.allocate(shape[0], getElementTypeOrSelf(op.getScores()));
  Array paths = loops.allocateZeros({shape[0], loops.toExtent(longest)},
                                    lowering.getI64Type());
  // For each step and tag, the best score that ends there, and the tag before.
  Array totals = loops.allocate({shape[1], shape[2]}, moves.getScalarType());
  Array earlier = loops.allocate({shape[1], shape[2]}, tags.getType());
  loops.forEach(loops.index(shape[0]), {}, [&](Scalar sequence) {
    Scalar length = maximum(lengths.at(sequence).toIndex(), 0);
    Scalar last = maximum(length - 1, 0);
    Scalar start = loops.index(0);
    loops.forEach(tags, {}, [&](Scalar tag) {
      Scalar total = potentials.at({sequence, start, tag});
      if (op.getIncludeBosEosTag())
        total = total + moves.at({tags - 1, tag});
      totals.set({start, tag}, total);
      earlier.set({start, tag}, start);
    });
    loops.forEach(last, {}, [&](Scalar step) {
      loops.forEach(tags, {}, [&](Scalar tag) {
        auto [best, from] = findBestScore(loops, tags, [&](Scalar other) {
          return totals.at({step, other}) + moves.at({other, tag});
        });
        totals.set({step + 1, tag},
                   best + potentials.at({sequence, step + 1, tag}));
        earlier.set({step + 1, tag}, from);
      });
    });

    auto [score, end] = findBestScore(loops, tags, [&](Scalar tag) {
      Scalar total = totals.at({last, tag});
      return op.getIncludeBosEosTag()
                 ? choose(length > 0, total + moves.at({tags - 2, tag}), total)
                 : total;
    });
    scores.set(sequence, score);
    Scalar tag = end;
    loops.forEach(length, {&tag}, [&](Scalar back) {
      paths.set({sequence, last - back}, tag);
      tag = earlier.at({last - back, tag});
    });
  });
  return {scores.finish(), loops.reveal(paths.finish(), op.getPath())};
}

static Value lowerGatherTree(GatherTreeOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Array ids = loops.read(op.getIds());
  Array parents = loops.read(op.getParents());
  const Dims &shape = ids.getShape();
  Array out = loops.allocate(shape, op.getType().getElementType());
  Scalar steps = loops.index(shape[0]);
  loops.forEachIndex({shape[1], shape[2]}, {}, [&](ArrayRef<Scalar> line) {
    Scalar beam = line[1];
    loops.forEach(steps, {&beam}, [&](Scalar back) {
      loops.check(beam >= 0 && beam < loops.index(shape[2]),
                  "has a parent that is out of range");
      Scalar step = steps - 1 - back;
      out.set({step, line[0], line[1]}, ids.at({step, line[0], beam}));
      beam = parents.at({step, line[0], beam}).toIndex();
    });
  });
  return out.finish();
}

void pdop::populateDecodingToLinalgPatterns(LinalgConversion &conversion,
                                            RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<GatherTreeOp>(lowerGatherTree);
  rules.add<ViterbiDecodeOp>(lowerViterbi);
}
