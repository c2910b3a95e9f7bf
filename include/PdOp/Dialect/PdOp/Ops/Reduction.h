//===- Reduction.h - Reductions along axes ----------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_REDUCTION_H
#define PDOP_DIALECT_PDOP_OPS_REDUCTION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Reduction.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_REDUCTION_H
