//===- Matmul.h - Matrix products -------------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_MATMUL_H
#define PDOP_DIALECT_PDOP_OPS_MATMUL_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Matmul.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_MATMUL_H
