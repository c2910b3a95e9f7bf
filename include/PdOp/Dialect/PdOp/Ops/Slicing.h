//===- Slicing.h - Ops that take parts of a tensor --------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SLICING_H
#define PDOP_DIALECT_PDOP_OPS_SLICING_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

namespace mlir::pdop {

/// The indices `first + i * step`, for each `i` below `count`.
struct Progression {
  /// What Python's `start:end:stride` selects from an axis.
  static Progression ofSlice(const DimExpr &start, const DimExpr &end,
                             const DimExpr &stride, const DimExpr &extent);

  DimExpr first;
  DimExpr step;
  DimExpr count;
};

} // namespace mlir::pdop

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Slicing.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_SLICING_H
