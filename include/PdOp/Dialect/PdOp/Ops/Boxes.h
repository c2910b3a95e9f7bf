//===- Boxes.h - Making, decoding and sampling boxes ------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_BOXES_H
#define PDOP_DIALECT_PDOP_OPS_BOXES_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Boxes.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_BOXES_H
