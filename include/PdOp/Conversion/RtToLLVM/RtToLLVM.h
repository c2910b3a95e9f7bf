//===- RtToLLVM.h - The halves of the last step -----------------*- C++ -*-===//

#ifndef PDOP_CONVERSION_RTTOLLVM_RTTOLLVM_H
#define PDOP_CONVERSION_RTTOLLVM_RTTOLLVM_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::pdop {

/// The first half of `--convert-rt-to-llvm`, which needs the whole module. The
/// result does not verify until the second half has run.
LogicalResult lowerRuntimeOps(ModuleOp module, StringRef cpu, bool standalone);

/// The second half, which can run on a few of the functions at a time.
LogicalResult lowerUpstreamOps(ModuleOp module, StringRef cpu);

} // namespace mlir::pdop

#endif // PDOP_CONVERSION_RTTOLLVM_RTTOLLVM_H
