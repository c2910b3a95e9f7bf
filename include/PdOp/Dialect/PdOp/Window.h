//===- Window.h - Sliding windows -------------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_WINDOW_H
#define PDOP_DIALECT_PDOP_WINDOW_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

namespace mlir::pdop {

/// How a window moves along one axis: output `o` reads the inputs
/// `o * stride + k * dilation - before`, for each `k` below `size`.
struct WindowAxis {
  DimExpr input;
  DimExpr size;
  int64_t stride = 1;
  int64_t dilation = 1;
  DimExpr before;
  DimExpr after;
  DimExpr output;
  /// How far a lone window may run past the padding.
  int64_t excess = 0;

  DimExpr getSpan() const { return (size - 1) * dilation + 1; }
  /// How much longer the padded input is than the window. It may be negative.
  DimExpr getSlack() const { return input + before + after - getSpan(); }
  /// How far the last window runs past the input. It may be negative.
  DimExpr getOverhang() const;
};

/// The depth if there is one, then the height and the width.
using Window = SmallVector<WindowAxis, 2>;

/// The attributes that describe a window, as Paddle gives them.
struct WindowAttributes {
  Layout layout;
  PaddingAlgorithm algorithm;
  SmallVector<int64_t> strides;
  SmallVector<int64_t> paddings;
  SmallVector<int64_t> dilations;

  /// `axes` is the number of spatial axes.
  LogicalResult verify(ShapeContext &context, size_t axes) const;
  /// Places a window of `sizes` on an image of the shape `input`.
  Window resolve(ArrayRef<DimExpr> input, ArrayRef<DimExpr> sizes,
                 bool ceilMode = false) const;
};

/// "two" or "three", for messages.
StringRef spellAxisCount(size_t axes);

/// Requires a window that is not empty and has at least one position.
void requireWindowFits(ShapeContext &context, const Window &window);

/// The shape of images in a layout.
Dims getImageShape(Layout layout, const DimExpr &batch, const DimExpr &channels,
                   const DimExpr &height, const DimExpr &width);
/// The same, with the extents that `side` selects from each axis of `window`.
Dims getImageShape(Layout layout, const DimExpr &batch, const DimExpr &channels,
                   const Window &window, DimExpr WindowAxis::*side);

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_WINDOW_H
