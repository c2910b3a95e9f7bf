//===- Manipulation.h - Ops that move elements ------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_MANIPULATION_H
#define PDOP_DIALECT_PDOP_OPS_MANIPULATION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_MANIPULATION_H
