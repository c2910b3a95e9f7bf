//===- Activation.h - Activation functions ----------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_ACTIVATION_H
#define PDOP_DIALECT_PDOP_OPS_ACTIVATION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Activation.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_ACTIVATION_H
