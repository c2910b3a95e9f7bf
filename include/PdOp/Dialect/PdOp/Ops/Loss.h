//===- Loss.h - Loss functions ----------------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_LOSS_H
#define PDOP_DIALECT_PDOP_OPS_LOSS_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Loss.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_LOSS_H
