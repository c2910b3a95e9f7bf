//===- DeadWeights.h - Freeing the weights that passes replace --*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_DEADWEIGHTS_H
#define PDOP_LIB_EXECUTION_DEADWEIGHTS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassInstrumentation.h"

namespace mlir::pdop {

/// A resource lives as long as its context, so each pass that folds or packs
/// the weights would leave a copy of them. This frees the data of those that a
/// pass has dropped from `module`, which must be all that its context holds.
std::unique_ptr<PassInstrumentation> createDeadWeightCollector(ModuleOp module);

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_DEADWEIGHTS_H
