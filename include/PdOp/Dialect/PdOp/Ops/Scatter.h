//===- Scatter.h - Ops that write at given indices --------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SCATTER_H
#define PDOP_DIALECT_PDOP_OPS_SCATTER_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Scatter.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_SCATTER_H
