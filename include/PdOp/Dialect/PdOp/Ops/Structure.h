//===- Structure.h - Ops that the compiler adds -----------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_STRUCTURE_H
#define PDOP_DIALECT_PDOP_OPS_STRUCTURE_H

#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Structure.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_STRUCTURE_H
