//===- Sampling.h - Reading images at given places --------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SAMPLING_H
#define PDOP_DIALECT_PDOP_OPS_SAMPLING_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Sampling.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_SAMPLING_H
