//===- Transposes.h - Keeping transposes few --------------------*- C++ -*-===//

#ifndef PDOP_LIB_TRANSFORMS_TRANSPOSES_H
#define PDOP_LIB_TRANSFORMS_TRANSPOSES_H

#include "mlir/IR/Block.h"

namespace mlir::pdop {

/// Composes successive transposes, shares equal ones, and reads shapes from
/// before them. Ops on constants are folded, so that their transposes are too.
/// What becomes dead is erased.
void simplifyTransposes(Block &block);

} // namespace mlir::pdop

#endif // PDOP_LIB_TRANSFORMS_TRANSPOSES_H
