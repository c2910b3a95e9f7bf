//===- DeadOps.h - Erasing what a rewrite leaves behind ---------*- C++ -*-===//

#ifndef PDOP_TRANSFORMS_DEADOPS_H
#define PDOP_TRANSFORMS_DEADOPS_H

#include "mlir/IR/Operation.h"

namespace mlir::pdop {

/// Erases the ops in `root` that have no effect and no live user.
void eraseDeadOps(Operation *root);

} // namespace mlir::pdop

#endif // PDOP_TRANSFORMS_DEADOPS_H
