//===- ResultTypes.h - Result types from shape rules ------------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_RESULTTYPES_H
#define PDOP_LIB_IMPORT_RESULTTYPES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pdop {

/// Stands for the type of a result that a file gives none.
RankedTensorType getPlaceholderType(MLIRContext *context);

/// Keeps what a file can be trusted on: the rank and the element type. Paddle
/// gets some extents wrong, by computing with the -1 of a dynamic one.
RankedTensorType dropExtents(RankedTensorType type);
/// Likewise, but keeps the length of a list of integers, which may decide a
/// rank.
RankedTensorType dropExtentsOfData(RankedTensorType type);

/// Gives every result the type from its op's shape rule, and the function the
/// most static result types that hold. `function` need not have been verified.
LogicalResult inferResultTypes(func::FuncOp function);

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_RESULTTYPES_H
