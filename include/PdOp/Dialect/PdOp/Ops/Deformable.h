//===- Deformable.h - Convolutions whose taps move --------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_DEFORMABLE_H
#define PDOP_DIALECT_PDOP_OPS_DEFORMABLE_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Deformable.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_DEFORMABLE_H
