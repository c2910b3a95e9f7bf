//===- PoolingTest.cpp - Pooling against plain loops ----------------------===//

#include "Layer.h"

using namespace pdrt;
using namespace pdrt::test;

static Layer makePooling(Random &random, Algorithm algorithm,
                         const Shape &shape, const Shape &window,
                         const Shape &strides, const Shape &padding) {
  Array source = random.array(shape);
  Shape pooled = shape;
  for (size_t axis : {0, 1}) {
    int64_t padded =
        shape[1 + axis] + padding[2 * axis] + padding[2 * axis + 1];
    pooled[1 + axis] = (padded - window[axis]) / strides[axis] + 1;
  }

  Array result(pooled);
  forEachIndex(pooled, [&](const Shape &index) {
    float sum = 0, count = 0;
    forEachIndex(window, [&](const Shape &tap) {
      int64_t y = index[1] * strides[0] + tap[0] - padding[0];
      int64_t x = index[2] * strides[1] + tap[1] - padding[2];
      bool inside = y >= 0 && y < shape[1] && x >= 0 && x < shape[2];
      if (inside || algorithm == Algorithm::PoolAvgIncludePadding)
        ++count;
      if (!inside)
        return;
      sum += source[{index[0], y, x, index[3]}];
    });
    result[index] = sum / count;
  });

  Layer layer{pdrtPooling, {}, {}, {source}, result};
  for (const Shape &indices : {window, strides, padding})
    layer.indices.insert(layer.indices.end(), indices.begin(), indices.end());
  onednn::encode(onednn::Pooling{algorithm}, layer.constants);
  layer.finish(/*constantWeights=*/false);
  return layer;
}

TEST(Pooling, OcrLayersAreFast) {
  Random random;
  makePooling(random, Algorithm::PoolAvgExcludePadding, {1, 10, 12, 16}, {2, 2},
              {1, 1}, {0, 1, 0, 1})
      .checkIsFast();
  makePooling(random, Algorithm::PoolAvgExcludePadding, {1, 10, 12, 16}, {2, 2},
              {2, 2}, {0, 0, 0, 0})
      .checkIsFast();
  makePooling(random, Algorithm::PoolAvgExcludePadding, {2, 20, 160, 24},
              {20, 160}, {1, 1}, {0, 0, 0, 0})
      .checkIsFast();
}

TEST(Pooling, MatchesPlainLoops) {
  Random random;
  for (int round = 0; round < 100; ++round)
    for (Algorithm algorithm :
         {Algorithm::PoolAvgIncludePadding, Algorithm::PoolAvgExcludePadding}) {
      Shape shape{random.between(1, 2)}, window, strides, padding;
      for (int axis = 0; axis < 2; ++axis) {
        int64_t size = window.emplace_back(random.between(1, 5));
        int64_t before = padding.emplace_back(random.between(0, size - 1));
        int64_t after = padding.emplace_back(random.between(0, size - 1));
        strides.push_back(random.between(1, 3));
        shape.push_back(
            random.between(std::max<int64_t>(1, size - before - after), 12));
      }
      shape.push_back(random.between(1, 20));
      makePooling(random, algorithm, shape, window, strides, padding)
          .check(/*threads=*/round % 8 == 0 ? 2 : 1);
    }
}

TEST(Pooling, TakesAnEmptyBatchButNoEmptyImage) {
  Random random;
  makePooling(random, Algorithm::PoolAvgExcludePadding, {0, 4, 4, 8}, {2, 2},
              {2, 2}, {0, 0, 0, 0})
      .check();
  Layer layer = makePooling(random, Algorithm::PoolAvgExcludePadding,
                            {1, 0, 4, 8}, {2, 2}, {2, 2}, {1, 1, 0, 0});
  EXPECT_EQ(layer.run(Session({}, 1), layer, layer.expected).error,
            "layer: cannot pool an empty image");
}
