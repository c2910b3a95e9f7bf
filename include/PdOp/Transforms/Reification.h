//===- Reification.h - Undoing --pd-reify-shapes ----------------*- C++ -*-===//

#ifndef PDOP_TRANSFORMS_REIFICATION_H
#define PDOP_TRANSFORMS_REIFICATION_H

#include "mlir/IR/Operation.h"

namespace mlir::pdop {

/// Erases each `pd_op.bind_shape`, inlines each `shape.assuming`, and turns the
/// constraints into `cf.assert`. Size arithmetic can then go anywhere.
void undoReification(Operation *root);

} // namespace mlir::pdop

#endif // PDOP_TRANSFORMS_REIFICATION_H
