//===- Window.h - Lowering sliding windows ----------------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_WINDOW_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_WINDOW_H

#include "../Lowering.h"
#include "PdOp/Dialect/PdOp/Window.h"

namespace mlir::pdop {

/// Pads `image` with `value` as far as the window reaches, and indexes it for
/// an op whose loops are the result's dimensions and then the window's.
inline Lowering::Access accessWindows(Lowering &lowering, Value image,
                                      Layout layout, const Window &window,
                                      TypedAttr value) {
  int64_t rank = getRank(image);
  Dims before(rank, 0);
  Dims after(rank, 0);
  SmallVector<AffineExpr> indices = lowering.getLoops(rank);
  for (int64_t i = 0; i < rank - 2; ++i) {
    int64_t axis = getSpatialAxis(layout, i);
    before[axis] = window[i].before;
    after[axis] = max(window[i].getOverhang(), 0);
    indices[axis] = indices[axis] * window[i].stride +
                    lowering.getAffineDimExpr(rank + i) * window[i].dilation;
  }
  return {lowering.pad(image, before, after, value), indices};
}

/// What upstream's convolutions and poolings say of a window.
inline SmallVector<NamedAttribute> getWindowAttributes(Builder &builder,
                                                       const Window &window) {
  SmallVector<int64_t> strides;
  SmallVector<int64_t> dilations;
  for (const WindowAxis &axis : window) {
    strides.push_back(axis.stride);
    dilations.push_back(axis.dilation);
  }
  return {
      builder.getNamedAttr("strides", builder.getI64TensorAttr(strides)),
      builder.getNamedAttr("dilations", builder.getI64TensorAttr(dilations))};
}

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_WINDOW_H
