//===- Description.h - A .pdmodel file as plain data ------------*- C++ -*-===//
//
// The format is not in SSA form. Ops read and write variables by name, through
// named slots, and control flow names other blocks by their numbers.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_IMPORT_LEGACY_DESCRIPTION_H
#define PDOP_LIB_IMPORT_LEGACY_DESCRIPTION_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OperationSupport.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Error.h"

namespace mlir::pdop::legacy {

using Names = SmallVector<StringAttr, 1>;

struct Variable {
  enum class Kind : uint8_t { Tensor, Array, Other };

  Kind kind;
  /// As the file records it, which is often stale. It is null unless the
  /// variable is a plain tensor of a supported type.
  RankedTensorType type;
  bool isStored;
};

struct OpDescription {
  StringRef type;
  /// By slot. An attribute that names variables is an input of its own name.
  llvm::MapVector<StringRef, Names> inputs;
  llvm::MapVector<StringRef, Names> outputs;
  /// As in the dialect, integers are `i64` and floats are `f64`. An attribute
  /// of a kind that no supported op has is a `UnitAttr`.
  NamedAttrList attributes;
};

struct BlockDescription {
  DenseMap<StringAttr, Variable> variables;
  std::vector<OpDescription> ops;
};

/// Its strings belong to the context.
struct Description {
  /// There is at least one, and the first is the program's.
  std::vector<BlockDescription> blocks;
  /// Of the Paddle that wrote it: 2004001 is 2.4.1, and 0 is unknown.
  int64_t release = 0;
};

llvm::Expected<Description> parseDescription(StringRef bytes,
                                             MLIRContext *context);

} // namespace mlir::pdop::legacy

#endif // PDOP_LIB_IMPORT_LEGACY_DESCRIPTION_H
