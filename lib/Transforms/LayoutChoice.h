//===- LayoutChoice.h - Which ops should change layout ----------*- C++ -*-===//

#ifndef PDOP_LIB_TRANSFORMS_LAYOUTCHOICE_H
#define PDOP_LIB_TRANSFORMS_LAYOUTCHOICE_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

namespace mlir::pdop {

struct LayoutChange {
  LayoutOpInterface op;
  Layout target;
};

/// The changes to the ops of `block`, in order, that together save most.
SmallVector<LayoutChange> chooseLayouts(Block &block, ShapeTable &shapes,
                                        LayoutPolicy policy);

} // namespace mlir::pdop

#endif // PDOP_LIB_TRANSFORMS_LAYOUTCHOICE_H
