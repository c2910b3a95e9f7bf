//===- PlanTest.cpp - Caching and sharing oneDNN's primitives -------------===//

#include "Layer.h"

#include <thread>

using namespace pdrt;
using namespace pdrt::test;

static Layer makeLinear(Random &random, int64_t rows, bool constantWeights) {
  Layer layer = makeMatmul(random, {rows, 24}, {24, 40});
  layer.addEpilogue(random, /*hasBias=*/true, {{{Algorithm::Add}}});
  layer.finish(constantWeights);
  return layer;
}

TEST(Plans, ReadOrdinaryWeightsOnEveryCall) {
  Random random;
  Session session({}, 1);
  Layer site = makeLinear(random, 8, /*constantWeights=*/false);
  site.check(session, site);
  makeLinear(random, 8, /*constantWeights=*/false).check(session, site);
}

TEST(Plans, PackConstantWeightsOnceForAllShapes) {
  Random random;
  Session session({}, 1);
  Layer layer = makeLinear(random, 32, /*constantWeights=*/true);
  layer.check(session, layer);

  // Only a packed copy still holds the right values.
  for (float &weight : layer.inputs[1].values)
    weight = 0;
  layer.check(session, layer);
  for (Array *array : {&layer.inputs[0], &layer.inputs[3], &layer.expected}) {
    array->shape[0] = 31;
    array->values.resize(31 * array->shape[1]);
  }
  layer.check(session, layer);
}

TEST(Plans, TellApartConstantWeightsAtOneSite) {
  Random random;
  Session session({}, 1);
  Layer first = makeLinear(random, 8, /*constantWeights=*/true);
  Layer second = makeLinear(random, 8, /*constantWeights=*/true);
  for (const Layer *layer : {&first, &second, &first})
    layer->check(session, first);
}

TEST(Plans, ServeThreadsWhileTheyAreEvicted) {
  Random random;
  Session session({}, 2);
  std::vector<Layer> layers;
  for (int64_t rows = 1; rows <= 24; ++rows)
    layers.push_back(makeLinear(random, rows, /*constantWeights=*/false));

  std::vector<std::thread> callers;
  for (size_t stride : {1, 5, 7, 11})
    callers.emplace_back([&, stride] {
      for (size_t round = 0; round < 2 * layers.size(); ++round)
        layers[round * stride % layers.size()].check(session, layers[0]);
    });
  for (std::thread &caller : callers)
    caller.join();
}

TEST(Plans, ReportWrongShapesWithTheLabel) {
  Random random;
  Session session({}, 1);
  Layer site = makeLinear(random, 8, /*constantWeights=*/false);
  auto getError = [&](size_t input, const Shape &shape) {
    Layer layer = site;
    layer.inputs[input] = Array(shape);
    return layer.run(session, site, layer.expected).error.value_or("");
  };
  EXPECT_EQ(getError(0, {8, 25}).rfind("layer: oneDNN failed with ", 0), 0U);
  EXPECT_EQ(getError(2, {39}),
            "layer: the bias needs one value for each channel");
  EXPECT_EQ(getError(3, {8, 1}), "layer: a post-op's operand must be scalar, "
                                 "per-channel or full-size");
  site.check(session, site);
}
