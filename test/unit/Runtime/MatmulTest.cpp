//===- MatmulTest.cpp - Matrix products against plain loops ---------------===//

#include "Layer.h"

#include <algorithm>

using namespace pdrt;
using namespace pdrt::test;

static Shape transposeIf(bool condition, Shape shape) {
  if (condition)
    std::iter_swap(shape.end() - 2, shape.end() - 1);
  return shape;
}

Layer test::makeMatmul(Random &random, const Shape &lhsShape,
                       const Shape &rhsShape, onednn::Matmul flags) {
  Array lhs = random.array(transposeIf(flags.transposeLhs, lhsShape));
  Array rhs = random.array(transposeIf(flags.transposeRhs, rhsShape));
  Shape shape = lhsShape;
  shape.back() = rhsShape.back();
  for (size_t axis = 0; axis + 2 < rhsShape.size(); ++axis)
    if (shape[axis] == 1)
      shape[axis] = rhsShape[axis];

  Array result(shape);
  auto rhsRank = static_cast<ptrdiff_t>(rhsShape.size());
  forEachIndex(shape, [&](const Shape &index) {
    Shape left = index, right(index.end() - rhsRank, index.end());
    for (int64_t k = 0; k < lhsShape.back(); ++k) {
      left.back() = right[rhsRank - 2] = k;
      result[index] += lhs[transposeIf(flags.transposeLhs, left)] *
                       rhs[transposeIf(flags.transposeRhs, right)];
    }
  });
  Layer layer{pdrtMatmul, {}, {}, {lhs, rhs}, result};
  onednn::encode(flags, layer.constants);
  return layer;
}

TEST(Matmul, IsFastWithEveryPostOp) {
  Random random;
  for (const Layer &bare :
       {makeMatmul(random, {1, 32}, {32, 2}),
        makeMatmul(random, {2, 9, 24}, {24, 40}),
        makeMatmul(random, {2, 3, 9, 16}, {2, 3, 16, 9}, {false, true})})
    for (const PostOpCase &postOp : getAllPostOps()) {
      Layer layer = bare;
      layer.addEpilogue(random, /*hasBias=*/true, {postOp});
      layer.finish(/*constantWeights=*/layer.inputs[1].shape.size() == 2);
      layer.checkIsFast();
    }
}

TEST(Matmul, MatchesPlainLoops) {
  Random random;
  auto drawExtent = [&] { return random.between(1, random.flip() ? 2 : 30); };
  for (int round = 0; round < 300; ++round) {
    Shape lhs, rhs;
    for (int64_t axis = random.between(0, 3); axis > 0; --axis) {
      int64_t extent = random.between(2, 3);
      lhs.push_back(random.between(0, 3) ? extent : 1);
      rhs.push_back(random.between(0, 3) ? extent : 1);
    }
    if (random.flip())
      rhs.clear();
    lhs.insert(lhs.end(), {drawExtent(), drawExtent()});
    rhs.insert(rhs.end(), {lhs.back(), drawExtent()});
    SCOPED_TRACE("right operand " + testing::PrintToString(rhs));
    Layer layer = makeMatmul(random, lhs, rhs, {random.flip(), random.flip()});
    layer.addRandomEpilogue(random);
    layer.finish(random.flip());
    layer.check(/*threads=*/round % 8 == 0 ? 2 : 1);
  }
}

TEST(Matmul, SumsLongRowsInBlocks) {
  Random random;
  for (int64_t depth : {257, 512, 9000})
    for (const Shape &batch : {Shape{}, Shape{2}})
      for (int flags = 0; flags < 4; ++flags) {
        Shape rhs = batch;
        rhs.insert(rhs.end(), {depth, 5});
        Layer layer =
            makeMatmul(random, {2, 3, depth}, rhs, {flags / 2, flags % 2});
        layer.addEpilogue(random, /*hasBias=*/true, {{{Algorithm::Relu}}});
        layer.finish(random.flip());
        layer.check(/*threads=*/2);
      }
}

TEST(Matmul, TakesEmptyTensors) {
  Random random;
  for (Layer layer :
       {makeMatmul(random, {0, 4}, {4, 5}), makeMatmul(random, {3, 4}, {4, 0}),
        makeMatmul(random, {2, 3, 0}, {0, 5})}) {
    layer.addEpilogue(random, /*hasBias=*/false, {{{Algorithm::Logistic}}});
    layer.finish(/*constantWeights=*/false);
    layer.check();
  }
}
