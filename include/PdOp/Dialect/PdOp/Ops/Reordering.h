//===- Reordering.h - Ops that reorder along axes ---------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_REORDERING_H
#define PDOP_DIALECT_PDOP_OPS_REORDERING_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Reordering.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_REORDERING_H
