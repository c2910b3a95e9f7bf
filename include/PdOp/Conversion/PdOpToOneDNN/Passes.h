//===- Passes.h - pd_op to oneDNN's primitives ------------------*- C++ -*-===//

#ifndef PDOP_CONVERSION_PDOPTOONEDNN_PASSES_H
#define PDOP_CONVERSION_PDOPTOONEDNN_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::pdop {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "PdOp/Conversion/PdOpToOneDNN/Passes.h.inc"

} // namespace mlir::pdop

#endif // PDOP_CONVERSION_PDOPTOONEDNN_PASSES_H
