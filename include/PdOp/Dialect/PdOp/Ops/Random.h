//===- Random.h - Random numbers --------------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_RANDOM_H
#define PDOP_DIALECT_PDOP_OPS_RANDOM_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Random.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_RANDOM_H
