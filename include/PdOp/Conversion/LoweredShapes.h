//===- LoweredShapes.h - What conversions share -----------------*- C++ -*-===//

#ifndef PDOP_CONVERSION_LOWEREDSHAPES_H
#define PDOP_CONVERSION_LOWEREDSHAPES_H

#include "PdOp/Dims/SizeEmitter.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pdop {

/// Dissolves what `--pd-fuse` and `--pd-reify-shapes` have added, and makes
/// each binary op broadcast as NumPy does. `LoweredShapes::prepare` relies on
/// that.
void flattenForLowering(func::FuncOp function);

/// A function's symbolic shapes, and the arithmetic that computes them.
class LoweredShapes {
public:
  /// Readies `function` for lowering, or reports why not and returns null.
  /// Afterwards its types are as static as they can be, a `cf.assert` checks
  /// each open constraint before any op relies on it, and no op but
  /// `pd_op.stretch` and `pd_op.expand` broadcasts a dynamic extent.
  static std::unique_ptr<LoweredShapes> prepare(func::FuncOp function);

  LoweredShapes(ShapeTable shapes, func::FuncOp function)
      : table(std::move(shapes)), sizes(table, function.front()) {}

  /// Builds a `tensor.empty`.
  Value buildEmpty(OpBuilder &builder, Location loc, ArrayRef<DimExpr> shape,
                   Type elementType);

  ShapeTable table;
  SizeEmitter sizes;

private:
  void makeBroadcastExplicit(const BroadcastUse &use);
};

/// Checks what composite ops require, which may be more than their parts do:
/// `bmm` refuses batches that `matmul` would broadcast.
LogicalResult checkCompositeConstraints(func::FuncOp function);

} // namespace mlir::pdop

#endif // PDOP_CONVERSION_LOWEREDSHAPES_H
