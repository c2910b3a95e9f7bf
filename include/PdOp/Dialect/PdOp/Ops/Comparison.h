//===- Comparison.h - Making and using booleans -----------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_COMPARISON_H
#define PDOP_DIALECT_PDOP_OPS_COMPARISON_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Comparison.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_COMPARISON_H
