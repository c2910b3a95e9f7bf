//===- Drafts.h - Ops whose types are not final -----------------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_DRAFTS_H
#define PDOP_LIB_IMPORT_DRAFTS_H

#include "mlir/IR/Builders.h"

#include <cmath>

namespace mlir::pdop {

/// The values of each of an op's operands: none, one, or a list.
using OperandGroups = SmallVector<SmallVector<Value>>;

/// Creates `pd_op.<name>`, which is not verified yet. Returns null after
/// reporting that the attributes or the number of groups are wrong.
Operation *createDraft(OpBuilder &builder, Location loc, StringRef name,
                       ArrayRef<SmallVector<Value>> operands,
                       NamedAttrList attributes, TypeRange results);

/// Whether this is the number that Paddle 2 starts a variable with, if it has
/// no value yet.
inline bool marksUndefined(double number) {
  return std::abs(number / 1.77113e27 - 1) < 1e-6;
}

/// Where an op takes one vector of integers, Paddle's translation of a legacy
/// model may give a list of tensors with one each. Joins such lists.
void joinIntegerLists(OpBuilder &builder, Location loc, OperationName name,
                      MutableArrayRef<SmallVector<Value>> operands);

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_DRAFTS_H
