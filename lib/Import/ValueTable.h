//===- ValueTable.h - What a program's value ids stand for ------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_VALUETABLE_H
#define PDOP_LIB_IMPORT_VALUETABLE_H

#include "mlir/IR/ValueRange.h"
#include "llvm/ADT/MapVector.h"

#include <unordered_map>

namespace mlir::pdop {

class JsonValue;

/// Maps the file's ids to tensors and lists of tensors. An in-place op makes
/// several ids share storage, so an id stands for cells, and each cell holds
/// the tensor that was last written to it.
class ValueTable {
public:
  using Cell = unsigned;

  struct Entry {
    SmallVector<Cell, 1> cells;
    bool isList = false;
  };

  Cell addCell(Value value);
  Value read(Cell cell) const { return contents[cell]; }
  void overwrite(Cell cell, Value value) { contents[cell] = value; }

  /// Gives the id of `result` its meaning.
  void define(JsonValue result, Entry entry, StringRef key = "%");

  struct Snapshot {
    SmallVector<Value> contents;
    size_t definitions;
  };
  using Updates = llvm::MapVector<Cell, Value>;

  Snapshot enterRegion() const { return {contents, ids.size()}; }
  /// Forgets the region's ids and undoes its writes, which are returned.
  Updates leaveRegion(const Snapshot &outside);

  /// An omitted operand has no cells.
  Entry lookup(JsonValue operand) const;

  /// These reject an operand of another kind.
  std::optional<Cell> lookupTensor(JsonValue operand) const;
  SmallVector<Cell, 1> lookupList(JsonValue operand) const;

private:
  SmallVector<Value> contents;
  /// Not a DenseMap, which reserves keys that a file could use.
  std::unordered_map<int64_t, Entry> entries;
  /// In the order of their definitions.
  SmallVector<int64_t> ids;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_VALUETABLE_H
