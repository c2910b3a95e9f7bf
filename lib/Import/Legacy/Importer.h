//===- Importer.h - A legacy program as a function --------------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_LEGACY_IMPORTER_H
#define PDOP_LIB_IMPORT_LEGACY_IMPORTER_H

#include "Legacy/Translation.h"

#include "PdOp/Import/ModelFiles.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

#include <map>

namespace mlir::pdop::legacy {

/// Builds the function block by block, and follows each variable's value.
class Importer {
public:
  Importer(const Description &program, StringRef path, ModuleOp module);

  /// A failure comes with a diagnostic.
  LogicalResult run(const ModelFiles &files);

private:
  using Writes = llvm::MapVector<StringAttr, Value>;

  InFlightDiagnostic emitFileError();
  LogicalResult checkOpsAreSupported();
  LogicalResult importInputs(bool opensInputs);
  LogicalResult importParameters(const ModelFile &weights);
  LogicalResult importBlock(const BlockDescription &block);
  LogicalResult importOp(const OpDescription &description);
  void importOutput(Translation &op, const OpDescription &description);
  void keepRankOfOldScalars(Translation &op);
  LogicalResult finish();

  Value read(StringAttr name);
  /// A null value makes the variable unreadable.
  void write(StringAttr name, Value value);

  // See Regions.cpp.
  void importBranch(Translation &op);
  void importSelection(Translation &op);
  void importLoop(Translation &op, const OpDescription &description);
  void importArrayWrite(Translation &op, const OpDescription &description);
  void importArraySlice(Translation &op, const OpDescription &description);
  bool isArray(const Names &slot) const;
  void settleArray(Value array, Type type);
  /// Gives two values one type, now or later, if either is an untyped array.
  void linkArrays(Value a, Value b);
  /// The same for a new value, which so far has the type of `source`.
  void deriveArray(Value copy, Value source);
  ValueRange createBranch(Translation &op, Value condition,
                          std::unique_ptr<Region> whenTrue,
                          ArrayRef<std::pair<Value, Value>> choices);
  void importCustomLayer(Translation &op);
  const BlockDescription *claimBlock(Translation &op, Attribute number);
  void listWrites(const BlockDescription &block, SetVector<StringAttr> &names);
  Writes importRegion(Translation &op, const BlockDescription &block,
                      Block &body, const Writes &arguments);
  Value createArray(RankedTensorType type);
  Value createStandIn(Translation &op, StringAttr name, Value like);

  const Description &program;
  OpBuilder builder;
  StringAttr path;
  func::FuncOp function;
  /// Of all blocks.
  DenseMap<StringAttr, Variable> variables;
  DenseMap<StringAttr, Value> values;
  /// For each region that is being imported, the values that it has replaced.
  SmallVector<Writes> replaced;
  DenseSet<const BlockDescription *> usedBlocks;
  /// Arrays whose items are not known yet, and those that will share their
  /// type.
  DenseMap<Value, SmallVector<Value>> untypedArrays;
  /// What the loops that are being imported write, but start with no value of.
  DenseSet<StringAttr> uncarried;
  unsigned nextOpIndex = 0;
  SmallVector<StringAttr> inputNames;
  /// By position among the results.
  std::map<int64_t, std::pair<StringAttr, Value>> outputs;
};

} // namespace mlir::pdop::legacy

#endif // PDOP_LIB_IMPORT_LEGACY_IMPORTER_H
