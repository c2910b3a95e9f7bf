//===- Convolution.h - Convolutions -----------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_CONVOLUTION_H
#define PDOP_DIALECT_PDOP_OPS_CONVOLUTION_H

#include "PdOp/Dialect/PdOp/Window.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Convolution.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_CONVOLUTION_H
