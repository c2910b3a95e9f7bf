//===- Repetition.h - Ops that repeat elements ------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_REPETITION_H
#define PDOP_DIALECT_PDOP_OPS_REPETITION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Repetition.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_REPETITION_H
