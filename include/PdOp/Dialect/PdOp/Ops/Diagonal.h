//===- Diagonal.h - Diagonals and triangles ---------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_DIAGONAL_H
#define PDOP_DIALECT_PDOP_OPS_DIAGONAL_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Diagonal.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_DIAGONAL_H
