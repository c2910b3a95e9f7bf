//===- Selection.h - Ops whose data decides their size ----------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SELECTION_H
#define PDOP_DIALECT_PDOP_OPS_SELECTION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Selection.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_SELECTION_H
