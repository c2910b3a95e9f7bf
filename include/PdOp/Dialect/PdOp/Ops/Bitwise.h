//===- Bitwise.h - Ops on the bits of integers ------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_BITWISE_H
#define PDOP_DIALECT_PDOP_OPS_BITWISE_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Bitwise.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_BITWISE_H
