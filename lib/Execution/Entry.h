//===- Entry.h - The function that a model runs -----------------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_ENTRY_H
#define PDOP_LIB_EXECUTION_ENTRY_H

#include "PdOp/Execution/Signature.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::pdop {

/// Leaves the module with its entry as the only public function, named
/// `kModelFunctionName`, and with the functions that it calls inlined.
FailureOr<Signature> isolateEntry(ModuleOp module);

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_ENTRY_H
