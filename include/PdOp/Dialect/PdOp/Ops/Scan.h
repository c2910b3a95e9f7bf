//===- Scan.h - Running totals along an axis --------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SCAN_H
#define PDOP_DIALECT_PDOP_OPS_SCAN_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Scan.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_SCAN_H
