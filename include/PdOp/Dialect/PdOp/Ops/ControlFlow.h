//===- ControlFlow.h - Branches and loops -----------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_CONTROLFLOW_H
#define PDOP_DIALECT_PDOP_OPS_CONTROLFLOW_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#include "mlir/IR/PatternMatch.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h.inc"

namespace mlir::pdop {

/// A function's first block, then those of the branches and loops in it.
SmallVector<Block *> getGraphBlocks(Region &body);

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_OPS_CONTROLFLOW_H
