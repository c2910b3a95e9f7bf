//===- Shuffling.h - Between pixels and channels ----------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SHUFFLING_H
#define PDOP_DIALECT_PDOP_OPS_SHUFFLING_H

#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "PdOp/Dialect/PdOp/Window.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Shuffling.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_SHUFFLING_H
