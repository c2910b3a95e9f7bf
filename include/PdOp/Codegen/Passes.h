//===- Passes.h - From linalg to fast loops ---------------------*- C++ -*-===//

#ifndef PDOP_CODEGEN_PASSES_H
#define PDOP_CODEGEN_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pdop {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "PdOp/Codegen/Passes.h.inc"

} // namespace mlir::pdop

#endif // PDOP_CODEGEN_PASSES_H
