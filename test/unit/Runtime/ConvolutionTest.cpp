//===- ConvolutionTest.cpp - Convolutions against plain loops -------------===//

#include "Layer.h"

using namespace pdrt;
using namespace pdrt::test;

namespace {

struct ConvolutionCase {
  bool transposed;
  Shape source;
  int64_t channels;
  std::array<int64_t, 2> window;
  onednn::Convolution attributes;
  Shape padding;

  int64_t getResultExtent(size_t axis) const {
    int64_t span = (window[axis] - 1) * attributes.dilations[axis] + 1;
    int64_t padded = padding[2 * axis] + padding[2 * axis + 1];
    int64_t stride = attributes.strides[axis];
    return transposed ? (source[1 + axis] - 1) * stride + span - padded
                      : (source[1 + axis] + padded - span + stride) / stride;
  }
};

} // namespace

static Layer makeConvolution(Random &random, const ConvolutionCase &test) {
  Array source = random.array(test.source);
  Array result({test.source[0], test.getResultExtent(0),
                test.getResultExtent(1), test.channels});
  // The window slides over the larger image, once for each pixel of the
  // smaller.
  const Shape &smaller = test.transposed ? source.shape : result.shape;
  const Shape &larger = test.transposed ? result.shape : source.shape;
  const onednn::Convolution &attributes = test.attributes;
  Array weights = random.array({smaller[3], larger[3] / attributes.groups,
                                test.window[0], test.window[1]});

  Shape there(4);
  forEachIndex({smaller[0], smaller[1], smaller[2]}, [&](Shape here) {
    here.push_back(0);
    forEachIndex(weights.shape, [&](const Shape &tap) {
      for (size_t axis : {0, 1}) {
        there[1 + axis] = here[1 + axis] * attributes.strides[axis] +
                          tap[2 + axis] * attributes.dilations[axis] -
                          test.padding[2 * axis];
        if (there[1 + axis] < 0 || there[1 + axis] >= larger[1 + axis])
          return;
      }
      int64_t group = tap[0] / (smaller[3] / attributes.groups);
      here[3] = tap[0];
      there[0] = here[0];
      there[3] = group * weights.shape[1] + tap[1];
      result[test.transposed ? there : here] +=
          weights[tap] * source[test.transposed ? here : there];
    });
  });

  Layer layer{test.transposed ? pdrtDeconvolution : pdrtConvolution,
              {},
              test.padding,
              {source, weights},
              result};
  onednn::encode(attributes, layer.constants);
  return layer;
}

static std::vector<ConvolutionCase> getOcrLayers() {
  onednn::Convolution dense{{1, 1}, {1, 1}, 1}, strided{{2, 2}, {1, 1}, 1};
  return {
      {false, {1, 20, 24, 3}, 16, {3, 3}, strided, {1, 1, 1, 1}},
      {false, {1, 10, 12, 16}, 8, {2, 2}, dense, {0, 1, 0, 1}},
      {false, {2, 10, 12, 16}, 24, {1, 1}, dense, {0, 0, 0, 0}},
      {false, {2, 1, 1, 32}, 8, {1, 1}, dense, {0, 0, 0, 0}},
      {false, {1, 10, 12, 32}, 32, {3, 3}, {{1, 1}, {1, 1}, 32}, {1, 1, 1, 1}},
      {false, {1, 10, 12, 24}, 24, {5, 5}, {{2, 1}, {1, 1}, 24}, {2, 2, 2, 2}},
      {true, {1, 10, 12, 16}, 16, {2, 2}, strided, {0, 0, 0, 0}},
      {true, {1, 10, 12, 16}, 1, {2, 2}, strided, {0, 0, 0, 0}}};
}

TEST(Convolution, OcrLayersAreFastWithEveryPostOp) {
  Random random;
  for (const ConvolutionCase &test : getOcrLayers()) {
    Layer bare = makeConvolution(random, test);
    for (const PostOpCase &postOp : getAllPostOps()) {
      Layer layer = bare;
      layer.addEpilogue(random, /*hasBias=*/true, {postOp, {{Algorithm::Add}}});
      layer.finish(/*constantWeights=*/true);
      layer.checkIsFast();
    }
  }
}

static ConvolutionCase drawConvolution(Random &random, bool transposed) {
  auto drawPair = [&](int64_t most) {
    return std::array{random.between(1, most), random.between(1, most)};
  };
  int64_t groups = random.flip() ? 1 : random.between(2, 18);
  auto drawChannels = [&] {
    return groups * random.between(1, groups == 1 ? 20 : 2);
  };
  int64_t leastAfter = transposed ? -3 : 0;
  return {transposed,
          {random.between(1, 2), random.between(1, 7), random.between(1, 12),
           drawChannels()},
          drawChannels(),
          drawPair(4),
          {drawPair(3), drawPair(random.between(1, 3)), groups},
          {random.between(0, 3), random.between(leastAfter, 3),
           random.between(0, 3), random.between(leastAfter, 3)}};
}

static void checkRandomConvolutions(bool transposed) {
  Random random;
  for (int round = 0; round < 200; ++round) {
    ConvolutionCase test = drawConvolution(random, transposed);
    if (test.getResultExtent(0) < 1 || test.getResultExtent(1) < 1)
      continue;
    SCOPED_TRACE("window " + testing::PrintToString(test.window));
    Layer layer = makeConvolution(random, test);
    layer.addRandomEpilogue(random);
    layer.finish(random.flip());
    layer.check(/*threads=*/round % 8 == 0 ? 2 : 1);
  }
}

TEST(Convolution, MatchesPlainLoops) { checkRandomConvolutions(false); }

TEST(Deconvolution, MatchesPlainLoops) { checkRandomConvolutions(true); }

TEST(Convolution, TakesEmptyTensors) {
  Random random;
  for (const Shape &source :
       {Shape{0, 4, 4, 3}, Shape{1, 0, 4, 3}, Shape{1, 4, 4, 0}}) {
    Layer layer = makeConvolution(
        random, {false, source, 8, {2, 2}, {{1, 1}, {1, 1}, 1}, {1, 1, 1, 1}});
    layer.addEpilogue(random, /*hasBias=*/true, {{{Algorithm::Mul}}});
    layer.finish(/*constantWeights=*/true);
    layer.check();
  }
}
