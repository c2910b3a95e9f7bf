//===- Assignment.h - Ops that Paddle runs in place -------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_ASSIGNMENT_H
#define PDOP_DIALECT_PDOP_OPS_ASSIGNMENT_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Assignment.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_ASSIGNMENT_H
