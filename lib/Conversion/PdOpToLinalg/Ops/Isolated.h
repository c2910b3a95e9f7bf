//===- Isolated.h - Lowering at least rank ----------------------*- C++ -*-===//
//
// An op that no kernel could fuse with is lowered at its least rank, between
// reshapes. Any other keeps the loops of its neighbours, which a reshape would
// hide; the code generator merges them after fusion.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_ISOLATED_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_ISOLATED_H

#include "../Lowering.h"

namespace mlir::pdop {

/// Computes the result of `op` by `body`, from the elements of its operands.
Value lowerBroadcast(Operation *op, Lowering &lowering, Lowering::Body body);

Value lowerPermutation(Operation *op, Lowering &lowering,
                       ArrayRef<int64_t> permutation);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_ISOLATED_H
