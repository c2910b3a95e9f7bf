//===- Passes.h - oneDNN ops to runtime calls -------------------*- C++ -*-===//

#ifndef PDOP_CONVERSION_ONEDNNTORUNTIME_PASSES_H
#define PDOP_CONVERSION_ONEDNNTORUNTIME_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::pdop {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "PdOp/Conversion/OneDNNToRuntime/Passes.h.inc"

} // namespace mlir::pdop

#endif // PDOP_CONVERSION_ONEDNNTORUNTIME_PASSES_H
