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

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_WINDOW_H
