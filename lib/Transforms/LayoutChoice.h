//===- LayoutChoice.h - Which ops should change layout ----------*- C++ -*-===//

#ifndef PDOP_LIB_TRANSFORMS_LAYOUTCHOICE_H
#define PDOP_LIB_TRANSFORMS_LAYOUTCHOICE_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

namespace mlir::pdop {

constexpr int64_t kImageRank = 4;

/// Whether `op` works on images that could be transposed to NHWC.
bool canChangeToNHWC(Operation *op);

/// Whether `tensor` has one element, and so suits either layout.
bool hasOneElement(Value tensor);

/// Whether a permutation of `shape` does more than move extents of 1.
bool movesData(ArrayRef<DimExpr> shape, ArrayRef<int64_t> permutation);

/// The ops of `block`, in order, whose change to NHWC saves most.
SmallVector<LayoutOpInterface> chooseOpsToChange(Block &block,
                                                 ShapeTable &shapes);

} // namespace mlir::pdop

#endif // PDOP_LIB_TRANSFORMS_LAYOUTCHOICE_H
