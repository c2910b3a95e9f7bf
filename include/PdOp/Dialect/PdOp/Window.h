//===- Window.h - Sliding windows -------------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_WINDOW_H
#define PDOP_DIALECT_PDOP_WINDOW_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#include <array>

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

  DimExpr getSpan() const { return (size - 1) * dilation + 1; }
  /// How far the last window runs past the input. It may be negative.
  DimExpr getOverhang() const {
    return (output - 1) * stride + getSpan() - before - input;
  }
};

/// The vertical axis, then the horizontal.
using Window = std::array<WindowAxis, 2>;

/// The attributes that describe a window, as Paddle gives them.
struct WindowAttributes {
  Layout layout;
  PaddingAlgorithm algorithm;
  SmallVector<int64_t> strides;
  SmallVector<int64_t> paddings;
  SmallVector<int64_t> dilations;

  LogicalResult verify(ShapeContext &context) const;
  /// Places a window of `sizes` on an image of the shape `input`.
  Window resolve(ArrayRef<DimExpr> input, ArrayRef<DimExpr> sizes,
                 bool ceilMode = false) const;
};

/// Requires a window that is not empty and has at least one position.
void requireWindowFits(ShapeContext &context, const Window &window);

/// The shape of images in a layout.
Dims getImageShape(Layout layout, const DimExpr &batch, const DimExpr &channels,
                   const DimExpr &height, const DimExpr &width);

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_WINDOW_H
