//===- Binary.cpp - Elementwise arithmetic --------------------------------===//

#include "OneDNN/PlanBuilder.h"

using namespace pdrt;
using namespace pdrt::onednn;

namespace {
struct BinaryShapes {
  Shape lhs;
  Shape rhs;
};
} // namespace

/// oneDNN takes every extent of 1 for a broadcast, so a dynamic extent that
/// turns out as 1 could lead it to reference code. Those are dropped here.
static BinaryShapes readBinaryShapes(const PlanBuilder &builder, int64_t rank) {
  BinaryShapes shapes;
  for (int64_t axis = 0; axis < rank; ++axis) {
    int64_t left = builder.getIndex(axis);
    int64_t right = builder.getIndex(rank + axis);
    if (left == 1)
      continue;
    if (!shapes.rhs.empty() && (right == 1) == (shapes.rhs.back() == 1)) {
      shapes.lhs.back() *= left;
      shapes.rhs.back() *= right;
    } else {
      shapes.lhs.push_back(left);
      shapes.rhs.push_back(right);
    }
  }
  return shapes;
}

static void buildBinary(PlanBuilder &builder) {
  auto binary = builder.read<Binary>();
  BinaryShapes shapes = readBinaryShapes(builder, binary.rank);
  // Its vector code knows broadcasts by batch, channel and width. A row that is
  // repeated has to be a width, and a column a channel.
  if (shapes.lhs.size() == 2 || shapes.lhs.empty()) {
    shapes.lhs.insert(shapes.lhs.begin(), 1);
    shapes.rhs.insert(shapes.rhs.begin(), 1);
  }

  Tensor lhs{builder.getBuffer(0).location, describeRowMajor(shapes.lhs)};
  Tensor rhs{builder.getBuffer(1).location, describeRowMajor(shapes.rhs)};
  Tensor destination{builder.getDestination().location, lhs.descriptor};
  builder.countFlops(builder.getDestination().countElements());
  builder.addStep(dnnl::binary::primitive_desc(
                      builder.getEngine(), translate(binary.algorithm),
                      lhs.descriptor, rhs.descriptor, destination.descriptor,
                      getBaseAttributes()),
                  {{DNNL_ARG_SRC_0, lhs},
                   {DNNL_ARG_SRC_1, rhs},
                   {DNNL_ARG_DST, destination}});
}

int32_t pdrtBinary(Call *call, const int64_t *constants,
                   const int64_t *operands, const char *label) {
  return invoke(*call, constants, operands, label, buildBinary);
}
