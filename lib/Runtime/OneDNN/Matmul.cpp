//===- Matmul.cpp - Matrix products ---------------------------------------===//

#include "OneDNN/Contraction.h"

#include <algorithm>

using namespace pdrt;
using namespace pdrt::onednn;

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

static void buildMatmul(PlanBuilder &builder) {
  auto matmul = builder.read<Matmul>();
  const Shape &lhs = builder.getBuffer(kSourceBuffer).shape;
  auto depth = static_cast<double>(lhs.end()[matmul.transposeLhs ? -2 : -1]);
  builder.countFlops(2 * depth * builder.getDestination().countElements());
  addContraction(builder, [&] { return describeMatmul(builder, matmul); });
}

int32_t pdrtMatmul(Call *call, const int64_t *constants,
                   const int64_t *operands, const char *label) {
  return invoke(*call, constants, operands, label, buildMatmul);
}
