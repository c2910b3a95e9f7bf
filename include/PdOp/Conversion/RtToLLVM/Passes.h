//===- Passes.h - The last step to LLVM -------------------------*- C++ -*-===//

#ifndef PDOP_CONVERSION_RTTOLLVM_PASSES_H
#define PDOP_CONVERSION_RTTOLLVM_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pdop {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "PdOp/Conversion/RtToLLVM/Passes.h.inc"

} // namespace mlir::pdop

#endif // PDOP_CONVERSION_RTTOLLVM_PASSES_H
