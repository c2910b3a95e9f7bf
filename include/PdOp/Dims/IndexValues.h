//===- IndexValues.h - Index values as expressions, and back ----*- C++ -*-===//

#ifndef PDOP_DIMS_INDEXVALUES_H
#define PDOP_DIMS_INDEXVALUES_H

#include "PdOp/Dims/DimEmitter.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::pdop {

/// Gives each `index` value that it meets a symbol.
class IndexValues {
public:
  IndexValues();
  IndexValues(const IndexValues &) = delete;
  IndexValues &operator=(const IndexValues &) = delete;

  /// A constant, or the value's symbol.
  DimExpr lookUp(OpFoldResult index, Interval range = {});
  /// A symbol without a value, to be substituted before anything is emitted.
  DimExpr addPlaceholder();
  /// Looks through the index arithmetic that `isOpen`.
  DimExpr evaluate(Value index, function_ref<bool(Operation *)> isOpen);
  /// In the order of their symbols.
  ArrayRef<Value> getValues() const { return values; }

  /// Each insertion point must be dominated by the earlier ones.
  Value emit(OpBuilder &builder, Location loc, const DimExpr &expr) {
    return emitter.emit(builder, loc, expr);
  }

private:
  SmallVector<Value> values;
  DenseMap<Value, DimExpr> symbols;
  DimEmitter emitter;
};

} // namespace mlir::pdop

#endif // PDOP_DIMS_INDEXVALUES_H
