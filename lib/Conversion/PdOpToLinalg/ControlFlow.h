//===- ControlFlow.h - Branches and loops to scf ----------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_CONTROLFLOW_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_CONTROLFLOW_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pdop {

/// Replaces each `pd_op.if` and `pd_op.while`. Shapes refer to their regions,
/// so this comes after every other lowering.
void lowerControlFlow(func::FuncOp function);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_CONTROLFLOW_H
