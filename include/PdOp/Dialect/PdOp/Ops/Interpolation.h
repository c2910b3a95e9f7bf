//===- Interpolation.h - Resizing -------------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_INTERPOLATION_H
#define PDOP_DIALECT_PDOP_OPS_INTERPOLATION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Interpolation.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_INTERPOLATION_H
