//===- Recurrent.h - Recurrent layers ---------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_RECURRENT_H
#define PDOP_DIALECT_PDOP_OPS_RECURRENT_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Recurrent.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_RECURRENT_H
