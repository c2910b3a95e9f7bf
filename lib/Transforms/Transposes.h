//===- Transposes.h - Keeping transposes few --------------------*- C++ -*-===//

#ifndef PDOP_LIB_TRANSFORMS_TRANSPOSES_H
#define PDOP_LIB_TRANSFORMS_TRANSPOSES_H

#include "PdOp/Dims/DimExpr.h"
#include "mlir/IR/Block.h"

namespace mlir::pdop {

/// Whether a permutation of `shape` does more than move extents of 1.
bool movesData(ArrayRef<DimExpr> shape, ArrayRef<int64_t> permutation);

/// Composes successive transposes, shares equal ones, and reads shapes from
/// before them. Ops on constants are folded, so that their transposes are too.
/// What becomes dead is left in place.
void simplifyTransposes(Block &block);

} // namespace mlir::pdop

#endif // PDOP_LIB_TRANSFORMS_TRANSPOSES_H
