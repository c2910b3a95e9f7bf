//===- Framing.h - Signals and their overlapping frames ---------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_FRAMING_H
#define PDOP_DIALECT_PDOP_OPS_FRAMING_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Framing.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_FRAMING_H
