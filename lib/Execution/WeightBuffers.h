//===- WeightBuffers.h - Weights for the runtime ----------------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_WEIGHTBUFFERS_H
#define PDOP_LIB_EXECUTION_WEIGHTBUFFERS_H

#include "PdOp/Runtime/Session.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::pdop {

/// Checks that each dense resource has the data that its type calls for, which
/// MLIR's verifier does not.
LogicalResult checkResources(ModuleOp module);

/// Copies the weights of a lowered module, and takes their list off it.
FailureOr<pdrt::Weights> takeWeights(ModuleOp module);

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_WEIGHTBUFFERS_H
