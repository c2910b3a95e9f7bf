//===- Creation.h - Ops that make tensors -----------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_CREATION_H
#define PDOP_DIALECT_PDOP_OPS_CREATION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Creation.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_CREATION_H
