//===- Quantization.h - Rounding to a few bits, and back --------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_QUANTIZATION_H
#define PDOP_DIALECT_PDOP_OPS_QUANTIZATION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Quantization.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_QUANTIZATION_H
