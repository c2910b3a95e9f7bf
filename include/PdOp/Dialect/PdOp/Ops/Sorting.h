//===- Sorting.h - Ops that put elements in order ---------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SORTING_H
#define PDOP_DIALECT_PDOP_OPS_SORTING_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Sorting.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_SORTING_H
