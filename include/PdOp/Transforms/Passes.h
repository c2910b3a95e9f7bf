//===- Passes.h - Passes from pd_op to pd_op --------------------*- C++ -*-===//

#ifndef PDOP_TRANSFORMS_PASSES_H
#define PDOP_TRANSFORMS_PASSES_H

#include "PdOp/Dialect/PdOp/LayoutPolicy.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pdop {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "PdOp/Transforms/Passes.h.inc"

} // namespace mlir::pdop

#endif // PDOP_TRANSFORMS_PASSES_H
