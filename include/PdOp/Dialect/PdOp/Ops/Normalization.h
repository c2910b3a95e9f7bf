//===- Normalization.h - Normalization --------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_NORMALIZATION_H
#define PDOP_DIALECT_PDOP_OPS_NORMALIZATION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Normalization.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_NORMALIZATION_H
