//===- Decoding.h - Tracing the best sequences back -------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_DECODING_H
#define PDOP_DIALECT_PDOP_OPS_DECODING_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Decoding.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_DECODING_H
