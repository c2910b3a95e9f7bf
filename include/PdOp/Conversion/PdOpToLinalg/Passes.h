//===- Passes.h - pd_op to linalg -------------------------------*- C++ -*-===//

#ifndef PDOP_CONVERSION_PDOPTOLINALG_PASSES_H
#define PDOP_CONVERSION_PDOPTOLINALG_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pdop {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "PdOp/Conversion/PdOpToLinalg/Passes.h.inc"

} // namespace mlir::pdop

#endif // PDOP_CONVERSION_PDOPTOLINALG_PASSES_H
