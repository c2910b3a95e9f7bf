//===- Window.cpp - Sliding windows ---------------------------------------===//

#include "PdOp/Dialect/PdOp/Window.h"

using namespace mlir;
using namespace mlir::pdop;

DimExpr WindowAxis::getOverhang() const {
  DimExpr first = getSpan() - before - input;
  if (excess == 0)
    return (output - 1) * stride + first;
  // The same, in a form whose range is easier to see.
  DimExpr steps = floorDiv(getSlack() + excess - (stride - 1), stride);
  return max(steps * stride + first, first);
}

StringRef pdop::spellAxisCount(size_t axes) {
  return axes == 2 ? "two" : "three";
}

LogicalResult WindowAttributes::verify(ShapeContext &context,
                                       size_t axes) const {
  // Far beyond any real model, and small enough to multiply safely.
  constexpr int64_t kLimit = 1 << 20;
  auto allWithin = [&](ArrayRef<int64_t> values, int64_t least) {
    return llvm::all_of(values,
                        [&](int64_t n) { return least <= n && n < kLimit; });
  };
  StringRef count = spellAxisCount(axes);
  if (strides.size() != axes || !allWithin(strides, 1))
    return context.reject("needs " + count + " positive 'strides' below 2^20");
  if (dilations.size() != axes || !allWithin(dilations, 1))
    return context.reject("needs " + count +
                          " positive 'dilations' below 2^20");
  if ((paddings.size() != axes && paddings.size() != 2 * axes) ||
      !allWithin(paddings, 0))
    return context.reject("needs " + count + " or " +
                          (axes == 2 ? "four" : "six") +
                          " 'paddings' from 0 to 2^20");
  return success();
}

/// Paddle divides towards zero, which gives one output for a window that is
/// larger than the padded input by less than a stride. `rounding` is what is
/// added before that division.
static void allowLoneWindow(WindowAxis &axis, int64_t rounding) {
  int64_t leastInput = std::max<int64_t>(axis.input.getRange().min, 1);
  DimExpr leastSlack = axis.getSlack() - axis.input + leastInput;
  if (axis.stride == 1 || (leastSlack + rounding).getRange().min >= 0)
    return;
  axis.excess = rounding + axis.stride - 1;
  // An earlier window's least output of 1 only repeats this one's.
  Atom floored = axis.input.getAtom();
  if (floored && floored->kind == AtomNode::Kind::Max &&
      floored->operands.size() == 2 && floored->operands[0] == 1) {
    DimExpr rest = axis.getSlack() - axis.input + rounding;
    if ((rest + 1).getRange().max < axis.stride)
      axis.output = floorDiv(floored->operands[1] + rest, axis.stride) + 1;
  }
  axis.output = max(axis.output, 1);
}

Window WindowAttributes::resolve(ArrayRef<DimExpr> input,
                                 ArrayRef<DimExpr> sizes, bool ceilMode) const {
  Window window(sizes.size());
  bool isSymmetric = paddings.size() == sizes.size();
  for (auto [i, axis] : llvm::enumerate(window)) {
    axis.input = input[getSpatialAxis(layout, 0) + i];
    axis.size = sizes[i];
    axis.stride = strides[i];
    axis.dilation = algorithm == PaddingAlgorithm::Same ? 1 : dilations[i];
    if (algorithm == PaddingAlgorithm::Explicit) {
      axis.before = paddings[isSymmetric ? i : 2 * i];
      axis.after = paddings[isSymmetric ? i : 2 * i + 1];
    } else if (algorithm == PaddingAlgorithm::Same) {
      axis.output = ceilDiv(axis.input, axis.stride);
      DimExpr total = max(axis.getOverhang(), 0);
      axis.before = floorDiv(total, 2);
      axis.after = total - axis.before;
      if (!ceilMode)
        continue;
    }
    int64_t rounding = ceilMode ? axis.stride - 1 : 0;
    axis.output = floorDiv(axis.getSlack() + rounding, axis.stride) + 1;
    if (algorithm != PaddingAlgorithm::Same)
      allowLoneWindow(axis, rounding);
  }
  return window;
}

void pdop::requireWindowFits(ShapeContext &context, const Window &window) {
  const StringRef names[] = {"depth", "height", "width"};
  for (auto [axis, name] :
       llvm::zip_equal(window, ArrayRef(names).take_back(window.size()))) {
    context.requireAtLeast(axis.input, 1, "has an input of no " + name);
    context.requireAtLeast(axis.size, 1, "has a window of no " + name);
    std::string tooLarge = "has a window that does not fit the " + name.str();
    if (axis.excess == 0)
      context.requireAtLeast(axis.output, 1, tooLarge);
    else
      context.requireAtLeast(
          axis.input, axis.input - axis.getSlack() - axis.excess, tooLarge);
  }
}

Dims pdop::getImageShape(Layout layout, const DimExpr &batch,
                         const DimExpr &channels, const DimExpr &height,
                         const DimExpr &width) {
  if (layout == Layout::NCHW)
    return {batch, channels, height, width};
  return {batch, height, width, channels};
}

Dims pdop::getImageShape(Layout layout, const DimExpr &batch,
                         const DimExpr &channels, const Window &window,
                         DimExpr WindowAxis::*side) {
  Dims shape{batch};
  for (const WindowAxis &axis : window)
    shape.push_back(axis.*side);
  shape.insert(layout == Layout::NCHW ? shape.begin() + 1 : shape.end(),
               channels);
  return shape;
}
