//===- Suppression.h - Dropping boxes that overlap better ones --*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SUPPRESSION_H
#define PDOP_DIALECT_PDOP_OPS_SUPPRESSION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Suppression.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_SUPPRESSION_H
