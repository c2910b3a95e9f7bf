//===- Passes.h - Computing at compile time ---------------------*- C++ -*-===//

#ifndef PDOP_EVALUATION_PASSES_H
#define PDOP_EVALUATION_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::pdop {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "PdOp/Evaluation/Passes.h.inc"

} // namespace mlir::pdop

#endif // PDOP_EVALUATION_PASSES_H
