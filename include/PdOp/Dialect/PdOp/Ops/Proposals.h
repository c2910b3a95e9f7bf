//===- Proposals.h - The stages of a region proposal network ----*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_PROPOSALS_H
#define PDOP_DIALECT_PDOP_OPS_PROPOSALS_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Proposals.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_PROPOSALS_H
