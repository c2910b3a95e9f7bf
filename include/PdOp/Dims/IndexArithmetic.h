//===- IndexArithmetic.h - Index ops as expressions -------------*- C++ -*-===//

#ifndef PDOP_DIMS_INDEXARITHMETIC_H
#define PDOP_DIMS_INDEXARITHMETIC_H

#include "PdOp/Dims/DimExpr.h"

#include "mlir/IR/Operation.h"

namespace mlir::pdop {

/// The result of an `arith` or `affine` op on indices, given its operands', if
/// an expression can hold it.
std::optional<DimExpr> evaluateIndexOp(Operation *op,
                                       function_ref<DimExpr(Value)> getOperand);

} // namespace mlir::pdop

#endif // PDOP_DIMS_INDEXARITHMETIC_H
