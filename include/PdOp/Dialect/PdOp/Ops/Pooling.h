//===- Pooling.h - Pooling --------------------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_POOLING_H
#define PDOP_DIALECT_PDOP_OPS_POOLING_H

#include "PdOp/Dialect/PdOp/Window.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Pooling.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_POOLING_H
