//===- Rules.h - How legacy ops become ours ---------------------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_LEGACY_RULES_H
#define PDOP_LIB_IMPORT_LEGACY_RULES_H

#include "Legacy/Translation.h"

namespace mlir::pdop::legacy {

/// The lists are separated by spaces, and follow the order of the `pd_op` op.
struct Rule {
  StringRef legacyName;
  /// Without the dialect's prefix.
  StringRef name;
  /// `X` is a slot with one variable, `X?` has at most one, and `X*` any
  /// number. `-X` drops a slot that has no effect.
  /// `[A|B|c]` is a list of integers from the first of these slots or
  /// attributes that the op has, and `<A|c>` is one number. `<c=0>` has a
  /// default.
  StringRef operands;
  /// `Out` is a slot, `Out*` has a variable for each of several results, and
  /// `_` is a result that nothing reads. `Out:i1` names an element type that
  /// the result may have, where `f32` is not one.
  StringRef results;
  /// An attribute that has the same name in both ops needs no entry. `new=old`
  /// renames one, `-old` drops one that has no effect, and `old:1` drops one
  /// but rejects any other value.
  StringRef attributes = "";
  /// Takes the place of `applyRule`, for what a table cannot say.
  void (*translate)(Translation &, const Rule &) = nullptr;
};

/// Returns null for an op that is not supported.
const Rule *findRule(StringRef legacyName);

/// Does what the rule's lists say. `given` supplies the operands spelt `$`.
/// Returns the first result.
Value applyRule(Translation &op, const Rule &rule, ArrayRef<Value> given = {});

} // namespace mlir::pdop::legacy

#endif // PDOP_LIB_IMPORT_LEGACY_RULES_H
