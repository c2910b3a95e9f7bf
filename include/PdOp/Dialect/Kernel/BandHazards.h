//===- BandHazards.h - When bands would collide -----------------*- C++ -*-===//
//
// The verifier of `kernel.group` and the pass that forms groups share these.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_DIALECT_KERNEL_BANDHAZARDS_H
#define PDOP_DIALECT_KERNEL_BANDHAZARDS_H

#include "mlir/IR/Value.h"

namespace mlir::pdop {

// A buffer's first axis counts images and its second rows, whatever they hold.
constexpr unsigned kImageAxis = 0;
constexpr unsigned kRowAxis = 1;

/// The buffer that `view` is a view of, or else `view` itself.
Value getUnderlyingBuffer(Value view);

/// Whether two buffers may be views of the same memory.
bool mayAlias(Value lhs, Value rhs);

/// Whether two views may hold the same element of a row.
bool mayOverlapInRows(Value lhs, Value rhs);

} // namespace mlir::pdop

#endif // PDOP_DIALECT_KERNEL_BANDHAZARDS_H
