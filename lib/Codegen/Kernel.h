//===- Kernel.h - The form that all generated code shares -------*- C++ -*-===//
//
// A kernel is a `linalg.generic` with only parallel loops, no inputs, and
// outputs that it writes in order and never reads.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_CODEGEN_KERNEL_H
#define PDOP_LIB_CODEGEN_KERNEL_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::pdop {

bool isKernel(linalg::GenericOp op);

/// A boolean takes a byte.
int64_t getElementBytes(Type type);

/// The buffer that `view` is a view of, or else `view` itself.
Value getUnderlyingBuffer(Value view);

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

/// Reads `tensor`, or gives `padding` if an index along one of the `padded`
/// axes is not below its entry in `sizes`. It needs no branch, as it then reads
/// a safe element and discards it.
Value buildPaddedRead(OpBuilder &builder, Location loc, Value tensor,
                      ValueRange indices, ValueRange sizes,
                      const llvm::SmallBitVector &padded, Value padding);

/// Whether `buildPaddedRead` made `index`, so that any safe index may take the
/// place of its false value.
bool isPaddedIndex(arith::SelectOp index);

/// Gives what `compute` builds if `condition` holds, and otherwise `usual`.
/// Schedules and costs assume that it seldom holds.
Value buildRareCase(OpBuilder &builder, Location loc, Value condition,
                    Value usual, function_ref<Value(OpBuilder &)> compute);

/// Whether `op` is, or is part of, what `buildRareCase` made.
bool isRare(Operation *op);

/// What one iteration of a kernel's innermost parallel loops computes.
struct Tile {
  /// A kernel without a schedule has a tile of one element.
  static Tile get(linalg::GenericOp kernel);
  void set(linalg::GenericOp kernel) const;

  int64_t getColumns() const {
    return across && vectors > 1 ? 1 : lanes * vectors;
  }

  int64_t lanes = 1;
  int64_t vectors = 1;
  int64_t rows = 1;
  /// Whether innermost reductions use vectors along their own loop. Several
  /// `vectors` then all serve one element.
  bool across = false;
  /// The dimensions that rows run through. By default it is the second last.
  SmallVector<int64_t> rowDims;
  /// Whether each row finds its own place, so that a tile may go on from one
  /// index of an outer loop to the next. Only then are there several `rowDims`.
  bool scattered = false;

  /// The most tiles that one task covers in each direction.
  int64_t rowTiles = 1;
  int64_t columnTiles = 1;
  /// Whether a task fetches the next task's weights into the cache.
  bool prefetch = false;
  /// Whether a task goes down its rows into a buffer, and then copies that out.
  bool staged = false;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_KERNEL_H
