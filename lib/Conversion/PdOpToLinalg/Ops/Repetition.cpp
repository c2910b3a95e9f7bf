//===- Repetition.cpp - Lowering repeated elements ------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Repetition.h"

#include "../Loops.h"

using namespace mlir;
using namespace mlir::pdop;

static Value lowerTile(TileOp op, Lowering &lowering) {
  Dims input = lowering.getShape(op.getX());
  Dims shape = lowering.getShape(op.getOut());
  return lowering.rearrange(
      op.getX(), shape, [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        indices.erase(indices.begin(), indices.end() - input.size());
        for (auto [index, extent, tiled] : llvm::zip_equal(
                 indices, input, ArrayRef(shape).take_back(input.size())))
          if (extent != tiled)
            index = Scalar(b, index) % lowering.getIndex(max(extent, 1));
      });
}

static Value lowerRepeatInterleave(RepeatInterleaveOp op, Lowering &lowering) {
  int64_t axis = normalizeAxis(op.getAxis(), getRank(op.getX()));
  return lowering.rearrange(op.getX(), lowering.getShape(op.getOut()),
                            [&](ScalarBuilder &b, SmallVector<Value> &indices) {
                              indices[axis] =
                                  Scalar(b, indices[axis]) /
                                  lowering.getIndex(op.getRepeats());
                            });
}

static Value lowerRepeatByTensor(RepeatInterleaveWithTensorIndexOp op,
                                 Lowering &lowering) {
  Loops loops(op, lowering);
  int64_t axis = normalizeAxis(op.getAxis(), getRank(op.getX()));
  Dims shape = lowering.getShape(op.getX());
  Array repeats = loops.read(op.getRepeats(), shape[axis]);
  Scalar slices = loops.index(shape[axis]);
  Scalar total = loops.index(0);
  loops.forEach(slices, {&total}, [&](Scalar slice) {
    Scalar count = repeats.at(slice).toIndex();
    loops.check(count >= 0 && count < 0x1p31,
                "needs 'repeats' from 0 up to 2^31");
    total = total + count;
  });
  shape[axis] = loops.toExtent(total);

  Array sources = loops.allocate(shape[axis], lowering.getI64Type());
  Scalar first = loops.index(0);
  loops.forEach(slices, {&first}, [&](Scalar slice) {
    Scalar count = repeats.at(slice).toIndex();
    loops.forEach(count, {},
                  [&](Scalar copy) { sources.set(first + copy, slice); });
    first = first + count;
  });
  Value table = sources.finish();
  Value repeated = lowering.rearrange(
      op.getX(), shape, [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        indices[axis] =
            Scalar(b, Lowering::extract(b, table, indices[axis])).toIndex();
      });
  return loops.reveal(repeated, op.getOut());
}

void pdop::populateRepetitionToLinalgPatterns(LinalgConversion &conversion,
                                              RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<RepeatInterleaveOp>(lowerRepeatInterleave);
  rules.add<RepeatInterleaveWithTensorIndexOp>(lowerRepeatByTensor);
  rules.add<TileOp>(lowerTile);
}
