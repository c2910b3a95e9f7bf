//===- Entry.h - The function that a model runs -----------------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_ENTRY_H
#define PDOP_LIB_EXECUTION_ENTRY_H

#include "PdOp/Runtime/ModelSignature.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::pdop {

FailureOr<func::FuncOp> findEntry(ModuleOp module);
FailureOr<pdrt::ModelSignature> readSignature(func::FuncOp entry);

/// Makes the entry the only public function, names it `@model`, and inlines
/// what it calls.
FailureOr<func::FuncOp> isolateEntry(ModuleOp module);

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_ENTRY_H
