//===- Reshaping.h - Ops that change only the shape -------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_RESHAPING_H
#define PDOP_DIALECT_PDOP_OPS_RESHAPING_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_RESHAPING_H
