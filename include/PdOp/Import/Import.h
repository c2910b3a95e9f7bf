//===- Import.h - Loading a model -------------------------------*- C++ -*-===//

#ifndef PDOP_IMPORT_IMPORT_H
#define PDOP_IMPORT_IMPORT_H

#include "PdOp/Import/ModelFiles.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::pdop {

/// The function that an imported program becomes.
constexpr llvm::StringLiteral kModelFunctionName = "model";

/// Loads and verifies the model at `path`: a folder that Paddle exported, its
/// `.json` file, the stem of its files, or a `.mlir` or `.mlirbc` file. Returns
/// null after emitting a diagnostic.
///
/// An op imported from Paddle is located at `"file.json":index:0`, where
/// `index` is its position in the program, inside a `NameLoc` if it names its
/// layer.
OwningOpRef<ModuleOp> loadModel(StringRef path, MLIRContext *context);
OwningOpRef<ModuleOp> loadModel(const ModelFiles &files, MLIRContext *context);

} // namespace mlir::pdop

#endif // PDOP_IMPORT_IMPORT_H
