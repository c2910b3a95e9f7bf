//===- Indexing.h - Ops that read at given indices --------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_INDEXING_H
#define PDOP_DIALECT_PDOP_OPS_INDEXING_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Indexing.h.inc"

namespace mlir::pdop {

class Tensor;

Tensor gather(Tensor x, Tensor index, int64_t axis);

/// Makes the op that gives `result` report a bad index as `composite`'s.
Tensor onBehalfOf(Operation *composite, Tensor result);
/// The op to blame for a bad index: `op`, or the composite that it comes from.
StringRef getIndexingOpName(Operation *op);

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_OPS_INDEXING_H
