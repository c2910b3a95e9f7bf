//===- Kernel.h - The form that all generated code shares -------*- C++ -*-===//
//
// A kernel is a `linalg.generic` with only parallel loops, no inputs, and
// outputs that it writes in order and never reads.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_CODEGEN_KERNEL_H
#define PDOP_LIB_CODEGEN_KERNEL_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::pdop {

bool isKernel(linalg::GenericOp op);

/// Gets the indices of an element, and returns its value for each destination.
using KernelBody = function_ref<SmallVector<Value>(OpBuilder &, ValueRange)>;

/// `label` names the kernel in profiles.
linalg::GenericOp buildKernel(OpBuilder &builder, Location loc,
                              ValueRange destinations, StringRef label,
                              KernelBody body);

/// Copies the body of `op` for the given loop indices and block arguments, and
/// returns what it yields.
SmallVector<Value> inlineBody(OpBuilder &builder, linalg::LinalgOp op,
                              ValueRange indices, ValueRange arguments = {});

/// What one iteration of a kernel's innermost parallel loops computes.
struct Tile {
  /// A kernel without a schedule has a tile of one element.
  static Tile get(linalg::GenericOp kernel);
  void set(linalg::GenericOp kernel) const;

  int64_t getColumns() const { return lanes * vectors; }

  int64_t lanes = 1;
  int64_t vectors = 1;
  int64_t rows = 1;
  /// Whether innermost reductions use vectors along their own loop.
  bool across = false;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_KERNEL_H
