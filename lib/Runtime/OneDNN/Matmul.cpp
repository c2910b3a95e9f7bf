//===- Matmul.cpp - Matrix products ---------------------------------------===//

#include "OneDNN/Contraction.h"

#include <algorithm>

using namespace pdrt;
using namespace pdrt::onednn;

static constexpr int64_t kLongestSum = 256;

static Descriptor transposeIf(bool condition, const Descriptor &matrices) {
  int rank = matrices.get_ndims();
  return condition ? swapAxes(matrices, rank - 2, rank - 1) : matrices;
}

/// Prepends dimensions of extent 1.
static Shape expandToRank(Shape shape, size_t rank) {
  shape.insert(shape.begin(), rank - shape.size(), 1);
  return shape;
}

static Contraction describeMatmul(const PlanBuilder &builder,
                                  const Matmul &matmul) {
  const Operand &lhs = builder.getBuffer(kSourceBuffer);
  const Shape &rhsShape = builder.getBuffer(kWeightsBuffer).shape;

  // A batch that shares its right operand is one tall matrix.
  bool folds = !matmul.transposeLhs &&
               std::all_of(rhsShape.begin(), rhsShape.end() - 2,
                           [](int64_t extent) { return extent == 1; });
  Layout layout = folds ? describeFolded : describeRowMajor;
  size_t rank = folds ? 2 : lhs.shape.size();

  Descriptor source = transposeIf(matmul.transposeLhs, layout(lhs.shape));
  Descriptor weights = transposeIf(
      matmul.transposeRhs, layout(expandToRank(rhsShape, lhs.shape.size())));
  auto choose = [=, &builder](const Descriptor &bias,
                              const dnnl::primitive_attr &attributes) {
    // The primitive packs plain weights itself where that pays, so a step that
    // reorders them is of use only if it runs once.
    return dnnl::matmul::primitive_desc(
        builder.getEngine(), source,
        builder.hasConstantWeights() ? withAnyLayout(weights) : weights,
        bias.is_zero() ? bias
                       : describeRowMajor(expandToRank(bias.get_dims(), rank)),
        layout(builder.getDestination().shape), attributes);
  };
  return {{lhs.location, source}, weights, layout, choose};
}

/// Part of the matrices, from `first` along the axis that is `fromEnd` from the
/// last. Each repeat of a step takes the next such part.
static Argument cutAlong(int role, const Tensor &matrices, int fromEnd,
                         int64_t first, int64_t count) {
  Shape shape = matrices.descriptor.get_dims();
  Shape strides = matrices.descriptor.get_strides();
  shape.rbegin()[fromEnd] = count;
  int64_t bytes = strides.rbegin()[fromEnd] * int64_t{sizeof(float)};
  Location location = matrices.location;
  location.offset = first * bytes;
  return {role,
          {location, {shape, matrices.descriptor.get_data_type(), strides}},
          count * bytes};
}

/// oneDNN adds each product to one sum, which drifts if there are many. This
/// starts a new sum for each block of the inner dimension.
static void addInBlocks(PlanBuilder &builder, const Contraction &product,
                        int64_t depth) {
  Tensor destination = builder.getDestination().in(product.layout);
  Tensor weights{builder.getBuffer(kWeightsBuffer).location, product.weights};
  dnnl::post_ops accumulation;
  accumulation.append_sum();
  dnnl::primitive_attr attributes = getBaseAttributes();
  attributes.set_post_ops(accumulation);
  auto addBlocks = [&](int64_t first, int64_t length, int64_t repeats) {
    Argument left = cutAlong(DNNL_ARG_SRC, product.source, 0, first, length);
    Argument right = cutAlong(DNNL_ARG_WEIGHTS, weights, 1, first, length);
    builder.addStep(dnnl::matmul::primitive_desc(
                        builder.getEngine(), left.tensor.descriptor,
                        right.tensor.descriptor, destination.descriptor,
                        attributes),
                    {left, right, {DNNL_ARG_DST, destination}}, repeats);
  };
  builder.clear(destination);
  addBlocks(0, kLongestSum, depth / kLongestSum);
  if (int64_t rest = depth % kLongestSum)
    addBlocks(depth - rest, rest, 1);
  addEpilogue(builder);
}

static void buildMatmul(PlanBuilder &builder) {
  auto matmul = builder.read<Matmul>();
  const Shape &lhs = builder.getBuffer(kSourceBuffer).shape;
  int64_t depth = lhs.end()[matmul.transposeLhs ? -2 : -1];
  builder.countFlops(2 * static_cast<double>(depth) *
                     builder.getDestination().countElements());
  if (depth > kLongestSum)
    return addInBlocks(builder, describeMatmul(builder, matmul), depth);
  addContraction(builder, [&] { return describeMatmul(builder, matmul); });
}

int32_t pdrtMatmul(Call *call, const int64_t *constants,
                   const int64_t *operands, const char *label) {
  return invoke(*call, constants, operands, label, buildMatmul);
}
