//===- LeastRank.h - Merging dimensions -------------------------*- C++ -*-===//

#ifndef PDOP_DIMS_LEASTRANK_H
#define PDOP_DIMS_LEASTRANK_H

#include "PdOp/Dims/DimExpr.h"

namespace mlir::pdop {

/// A broadcast on reshaped operands, which all have the result's rank.
struct SimplifiedBroadcast {
  SmallVector<Dims, 2> operands;
  Dims result;
};

/// Drops the dimensions that are 1 in `result`, and merges neighbours that each
/// operand either spans or is 1 in. Operands are aligned at their ends. A
/// dimension stays apart if only a running program knows whether it broadcasts.
SimplifiedBroadcast simplifyBroadcast(ArrayRef<Dims> operands,
                                      ArrayRef<DimExpr> result);

/// A transpose of a reshaped operand.
struct SimplifiedTranspose {
  bool movesData() const { return operand.size() > 1; }
  Dims getResult() const;

  Dims operand;
  SmallVector<int64_t> permutation;
};

/// Drops the dimensions that are 1, and merges those that stay neighbours.
SimplifiedTranspose simplifyTranspose(ArrayRef<DimExpr> operand,
                                      ArrayRef<int64_t> permutation);

} // namespace mlir::pdop

#endif // PDOP_DIMS_LEASTRANK_H
