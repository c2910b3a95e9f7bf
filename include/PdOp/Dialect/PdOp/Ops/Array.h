//===- Array.h - Lists that grow at run time --------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_ARRAY_H
#define PDOP_DIALECT_PDOP_OPS_ARRAY_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Array.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_ARRAY_H
