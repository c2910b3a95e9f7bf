//===- MainFunction.h - A main for mlir-cpu-runner --------------*- C++ -*-===//

#ifndef PDOP_TOOLS_PD_TRANSLATE_MAINFUNCTION_H
#define PDOP_TOOLS_PD_TRANSLATE_MAINFUNCTION_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <string>

namespace mlir::pdop {

/// Adds a `main` that calls the model and prints its results. Each of `inputs`
/// reads `NAME=FILE.npy`.
llvm::Error addMainFunction(ModuleOp module, ArrayRef<std::string> inputs);

} // namespace mlir::pdop

#endif // PDOP_TOOLS_PD_TRANSLATE_MAINFUNCTION_H
