//===- Decompose.h - Composite ops to primitive ones ------------*- C++ -*-===//

#ifndef PDOP_TRANSFORMS_DECOMPOSE_H
#define PDOP_TRANSFORMS_DECOMPOSE_H

#include "mlir/IR/Operation.h"

namespace mlir::pdop {

using OpFilter = function_ref<bool(Operation *)>;

/// Does what `--pd-decompose` does, to the composite ops that `isSelected`.
LogicalResult decompose(Operation *root, OpFilter isSelected);

} // namespace mlir::pdop

#endif // PDOP_TRANSFORMS_DECOMPOSE_H
