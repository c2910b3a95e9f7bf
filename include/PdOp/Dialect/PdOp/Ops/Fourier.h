//===- Fourier.h - Discrete Fourier transforms ------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_FOURIER_H
#define PDOP_DIALECT_PDOP_OPS_FOURIER_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Fourier.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_FOURIER_H
