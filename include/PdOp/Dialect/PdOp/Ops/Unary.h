//===- Unary.h - Elementwise ops on one tensor ------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_UNARY_H
#define PDOP_DIALECT_PDOP_OPS_UNARY_H

#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "mlir/IR/PatternMatch.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Unary.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_UNARY_H
