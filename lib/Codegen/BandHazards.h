//===- BandHazards.h - When bands would collide -----------------*- C++ -*-===//
//
// Bands run at the same time, and where two meet, both compute the rows that
// both need. So kernels may share a group only if:
//
//  1. None reads a buffer that it or a later one writes.
//  2. No two write the same element of a buffer.
//
// Each element then has one value, which a band has stored before it reads it,
// and which any other band can only store again.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_CODEGEN_BANDHAZARDS_H
#define PDOP_LIB_CODEGEN_BANDHAZARDS_H

#include "mlir/IR/Value.h"

namespace mlir::pdop {

/// Whether two buffers may be views of the same memory.
bool mayAlias(Value lhs, Value rhs);

/// Whether two views may hold the same element of a row.
bool mayOverlapInRows(Value lhs, Value rhs);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_BANDHAZARDS_H
