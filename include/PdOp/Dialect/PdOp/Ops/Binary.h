//===- Binary.h - Elementwise ops on several tensors ------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_BINARY_H
#define PDOP_DIALECT_PDOP_OPS_BINARY_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Binary.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_BINARY_H
