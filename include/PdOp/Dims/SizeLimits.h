//===- SizeLimits.h - Keeping size arithmetic in bounds ---------*- C++ -*-===//
//
// Arithmetic on constant sizes saturates, so a result that overflows is refused
// as too large. The code that computes sizes at run time wraps instead, so
// whatever data contributes to a size is checked first.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_DIMS_SIZELIMITS_H
#define PDOP_DIMS_SIZELIMITS_H

#include "PdOp/Dims/DimExpr.h"

namespace mlir::pdop {

class ShapeContext;

/// Far more than fits in memory, and still safe to count bytes of.
constexpr int64_t kMaxTensorElements = int64_t{1} << 56;
/// As in NumPy.
constexpr size_t kMaxTensorRank = 64;
/// The most tensors that one list of operands or results may hold.
constexpr int64_t kMaxListedTensors = 1 << 16;
/// The most terms of an extent, nested ones included. It bounds the depth of
/// all that recurses on an expression.
constexpr size_t kMaxExtentTerms = 2048;

/// Counts the terms of `expr` and of each distinct atom in it.
size_t countNestedTerms(const DimExpr &expr);

/// Whether the arithmetic that gave `expr` may have overflowed.
bool mayHaveSaturated(const DimExpr &expr);

/// Requires that the product of those of `factors` that are not 0 is at most
/// `kMaxTensorElements`. The factors must not be negative.
void requireCountable(ShapeContext &context, ArrayRef<DimExpr> factors);

/// Requires the magnitude of `value`, of the operand `name`, to be at most
/// 2^`bits`, so that a sum of few such values cannot overflow.
void requireAddable(ShapeContext &context, const DimExpr &value, StringRef name,
                    int bits = 56);

} // namespace mlir::pdop

#endif // PDOP_DIMS_SIZELIMITS_H
