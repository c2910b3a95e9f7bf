//===- RowReach.h - The rows that a band of a kernel reads ------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_BANDS_ROWREACH_H
#define PDOP_LIB_CODEGEN_BANDS_ROWREACH_H

#include "../Support/KernelBuilding.h"
#include "PdOp/Dialect/Kernel/BandHazards.h"
#include "PdOp/Dims/IndexValues.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::pdop {

/// Rows `first` up to `past`.
struct RowRange {
  DimExpr first;
  DimExpr past;
};

/// Bounds on the rows that a kernel reads of one buffer.
class RowReach {
public:
  /// Fails unless the load reads the image that its kernel writes, at rows that
  /// move on with the kernel's own and lie within a bounded distance.
  static std::optional<RowReach> get(IndexValues &values, memref::LoadOp load);

  /// What it may read while its kernel writes `rows`, padding included.
  RowRange getRows(const RowRange &rows) const;
  /// How far it moves for each row of its kernel.
  double getScale() const { return scale; }
  /// How many of its rows the next row of the kernel reads again.
  double getOverlap() const;
  /// Widens it to cover another load of the same kernel.
  void include(const RowReach &other);

private:
  /// Both are in terms of `row`.
  DimExpr lowest;
  DimExpr highest;
  DimExpr row;
  double scale = 1;
  /// What one row of the kernel reads, far from any border.
  Interval farRows;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_BANDS_ROWREACH_H
