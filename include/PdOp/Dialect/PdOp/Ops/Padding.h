//===- Padding.h - Ops that add borders -------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_PADDING_H
#define PDOP_DIALECT_PDOP_OPS_PADDING_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

namespace mlir::pdop {

/// How much one dimension grows at each end.
struct Margin {
  DimExpr before;
  DimExpr after;

  bool isEmpty() const { return before == 0 && after == 0; }
};

/// One for each dimension.
using Margins = SmallVector<Margin, 5>;

} // namespace mlir::pdop

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Padding.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_PADDING_H
