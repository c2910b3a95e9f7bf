//===- Window.cpp - Sliding windows ---------------------------------------===//

#include "PdOp/Dialect/PdOp/Window.h"

using namespace mlir;
using namespace mlir::pdop;

LogicalResult WindowAttributes::verify(ShapeContext &context) const {
  // Far beyond any real model, and small enough to multiply safely.
  constexpr int64_t kLimit = 1 << 20;
  auto allWithin = [&](ArrayRef<int64_t> values, int64_t least) {
    return llvm::all_of(values,
                        [&](int64_t n) { return least <= n && n < kLimit; });
  };
  if (strides.size() != 2 || !allWithin(strides, 1))
    return context.reject("needs two positive 'strides' below 2^20");
  if (dilations.size() != 2 || !allWithin(dilations, 1))
    return context.reject("needs two positive 'dilations' below 2^20");
  if ((paddings.size() != 2 && paddings.size() != 4) || !allWithin(paddings, 0))
    return context.reject("needs two or four 'paddings' from 0 to 2^20");
  return success();
}

Window WindowAttributes::resolve(ArrayRef<DimExpr> input,
                                 ArrayRef<DimExpr> sizes, bool ceilMode) const {
  Window window;
  for (int64_t i = 0; i < 2; ++i) {
    WindowAxis &axis = window[i];
    axis.input = input[getSpatialAxis(layout, i)];
    axis.size = sizes[i];
    axis.stride = strides[i];
    axis.dilation = algorithm == PaddingAlgorithm::Same ? 1 : dilations[i];
    if (algorithm == PaddingAlgorithm::Explicit) {
      axis.before = paddings[paddings.size() == 2 ? i : 2 * i];
      axis.after = paddings[paddings.size() == 2 ? i : 2 * i + 1];
    } else if (algorithm == PaddingAlgorithm::Same) {
      axis.output = ceilDiv(axis.input, axis.stride);
      DimExpr total = max(axis.getOverhang(), 0);
      axis.before = floorDiv(total, 2);
      axis.after = total - axis.before;
      if (!ceilMode)
        continue;
    }
    DimExpr slack = axis.input + axis.before + axis.after - axis.getSpan();
    axis.output = (ceilMode ? ceilDiv : floorDiv)(slack, axis.stride) + 1;
    // Paddle divides towards zero, which lets a first window overhang by less
    // than a stride. Only static sizes follow it, so that others stay affine.
    if (slack.isConstant() && slack.getOffset() > -axis.stride)
      axis.output = max(axis.output, 1);
  }
  return window;
}

void pdop::requireWindowFits(ShapeContext &context, const Window &window) {
  for (auto [axis, name] :
       llvm::zip_equal(window, std::array{"height", "width"})) {
    context.requireAtLeast(axis.input, 1, Twine("has an input of no ") + name);
    context.requireAtLeast(axis.size, 1, Twine("has a window of no ") + name);
    context.requireAtLeast(axis.output, 1,
                           Twine("has a window that does not fit the ") + name);
  }
}

Dims pdop::getImageShape(Layout layout, const DimExpr &batch,
                         const DimExpr &channels, const DimExpr &height,
                         const DimExpr &width) {
  if (layout == Layout::NCHW)
    return {batch, channels, height, width};
  return {batch, height, width, channels};
}
