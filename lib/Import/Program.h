//===- Program.h - A Paddle program as a function ---------------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_PROGRAM_H
#define PDOP_LIB_IMPORT_PROGRAM_H

#include "Weights.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::pdop {

class JsonDocument;

/// Adds the program in `document`, which was read from `path`, to `module`.
/// Returns the parameters that the weights file must hold; their ops have no
/// values yet. A failure comes with a diagnostic.
FailureOr<StoredParameters> importProgram(JsonDocument &document,
                                          StringRef path, ModuleOp module);

/// Fails with one error that lists the ops, unless there are none.
LogicalResult refuseUnsupportedOps(const std::map<std::string, int64_t> &counts,
                                   StringRef path, Location loc);

/// Has `function` return `results`, and names its inputs and outputs.
LogicalResult finishFunction(func::FuncOp function, StringRef path,
                             ArrayRef<StringAttr> inputNames,
                             ArrayRef<StringAttr> outputNames,
                             ValueRange results);

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_PROGRAM_H
