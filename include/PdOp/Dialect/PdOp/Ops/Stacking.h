//===- Stacking.h - Between a list and an axis ------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_STACKING_H
#define PDOP_DIALECT_PDOP_OPS_STACKING_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Stacking.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_STACKING_H
