//===- PoolingPreference.cpp - The layout that pool2d prefers -------------===//
//
// docs/layouts.md has both policies as tables.
//
//===----------------------------------------------------------------------===//

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Pooling.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// What a preference depends on. The last two may be dynamic.
struct PoolingTraits {
  bool isMax;
  SmallVector<int64_t> window;
  int64_t channels;
  int64_t area;
};

} // namespace

static PoolingTraits getPoolingTraits(Pool2dOp op) {
  ArrayRef<int64_t> shape = op.getX().getType().getShape();
  Layout layout = op.getDataFormat();
  ArrayRef<int64_t> plane = shape.slice(getSpatialAxis(layout, 0), 2);
  return {op.getPoolingType() == PoolingType::Max,
          getConstantIntegers(op.getKernelSize()),
          shape[getChannelAxis(layout, Pool2dOp::kRank)],
          ShapedType::isDynamicShape(plane)
              ? ShapedType::kDynamic
              : static_cast<int64_t>(std::min<uint64_t>(
                    llvm::SaturatingMultiply<uint64_t>(plane[0], plane[1]),
                    std::numeric_limits<int64_t>::max()))};
}

/// A dynamic area or number of channels is negative, so it counts as small.
static bool paddlePrefersNHWC(const PoolingTraits &pool) {
  int64_t k = pool.window[0];
  int64_t c = pool.channels;
  if (k == 1 || k != pool.window[1])
    return false;
  bool isLarge = pool.area > 4096;
  if (pool.isMax)
    return isLarge ? c > 16 || k <= 5 : k <= 3;
  if (isLarge)
    return c < 64 || k < 7;
  if (c <= 16)
    return k >= 7;
  if (c <= 32)
    return k <= 7;
  if (c <= 64)
    return k >= 5;
  return c > 128 || k < 7;
}

/// A layout is preferred where benchmarks/pool_layouts.py finds that it pays
/// for its transposes. Here a dynamic area or number of channels is large.
static std::optional<Layout> getCpuPreference(Pool2dOp op,
                                              const PoolingTraits &pool) {
  if (op.getGlobalPooling() ||
      (op.getAdaptive() && pool.window[0] == 1 && pool.window[1] == 1)) {
    // In NHWC, a few channels would leave most of each vector unused.
    bool hasFewChannels =
        !ShapedType::isDynamic(pool.channels) && pool.channels <= 4;
    bool isLarge = ShapedType::isDynamic(pool.area) || pool.area > 4096;
    if (hasFewChannels && isLarge)
      return Layout::NCHW;
    return std::nullopt;
  }
  // Pooling that reads each input once costs little more than a transpose.
  SmallVector<int64_t> strides = op.getStrides();
  if (op.getAdaptive() ||
      (pool.window[0] <= strides[0] && pool.window[1] <= strides[1]))
    return std::nullopt;
  return Layout::NHWC;
}

std::optional<Layout> Pool2dOp::getPreferredLayout(LayoutPolicy policy) {
  PoolingTraits traits = getPoolingTraits(*this);
  if (policy == LayoutPolicy::Paddle)
    return paddlePrefersNHWC(traits) ? Layout::NHWC : Layout::NCHW;
  return getCpuPreference(*this, traits);
}
