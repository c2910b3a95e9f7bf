//===- FunctionImporter.h - Building the function op by op ------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_FUNCTIONIMPORTER_H
#define PDOP_LIB_IMPORT_FUNCTIONIMPORTER_H

#include "Json.h"
#include "ValueTable.h"
#include "Weights.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"

#include <map>

namespace mlir::pdop {

/// Builds the function op by op. A fault in the file is left in the document,
/// and `importOp` reports it at the op's location.
class FunctionImporter {
public:
  FunctionImporter(JsonDocument &document, StringRef path, ModuleOp module);

  /// Ops are numbered in order, those in regions after all of `block`'s.
  LogicalResult importTopBlock(JsonValue block);
  FailureOr<StoredParameters> finish();

private:
  struct Output {
    StringAttr name;
    Value value;
  };
  struct Parameter {
    Operation *op;
    StringRef name;
    bool isStored;
  };

  LogicalResult importOp(JsonValue op, unsigned index);
  void importParameter(JsonValue op, Location loc);
  void importInput(JsonValue op, Location loc);
  void importOutput(JsonValue op);
  void importCombineList(JsonValue op);
  void importSplitList(JsonValue op);
  void importIndexList(JsonValue op);
  LogicalResult importComputation(JsonValue op, StringRef tag, Location loc);
  void defineResults(JsonValue op, StringRef tag, ValueRange results);

  LogicalResult importIf(JsonValue op, Location loc);
  void importSelect(JsonValue op, Location loc);
  LogicalResult importWhile(JsonValue op, Location loc);
  /// Puts the ops of a `PyLayer`'s forward method in its place.
  LogicalResult importCustomLayer(JsonValue op);
  /// Imports the ops of a nested block. `yield` gets the last, if it is one.
  LogicalResult importNestedOps(JsonValue block,
                                std::optional<JsonValue> &yield);
  /// Fills `region` with one block, which ends in a yield. Adds to `updates`
  /// what the block leaves in outer cells, and restores those.
  LogicalResult importRegion(JsonValue json, Location loc, Region &region,
                             ValueTable::Updates &updates);
  SmallVector<Value> readTensors(JsonValue operands);
  /// Creates the op, whose last results are the new contents of `updated`.
  void finishControlOp(JsonValue op, OperationState &state,
                       ArrayRef<ValueTable::Cell> updated);

  JsonDocument &document;
  OpBuilder builder;
  StringAttr path;
  func::FuncOp function;
  ValueTable values;
  unsigned nextNestedIndex = 0;
  size_t opsAndOperands = 0;
  DenseSet<StringAttr> inputNames;
  /// The name of each argument, after the position that it asks for.
  SmallVector<std::pair<int64_t, StringAttr>> inputs;
  /// By position among the results.
  std::map<int64_t, Output> outputs;
  SmallVector<Parameter> parameters;
  StoredParameters storedParameters;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_FUNCTIONIMPORTER_H
