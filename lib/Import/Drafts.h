//===- Drafts.h - Ops whose types are not final -----------------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_DRAFTS_H
#define PDOP_LIB_IMPORT_DRAFTS_H

#include "mlir/IR/Builders.h"

namespace mlir::pdop {

/// The values of each of an op's operands: none, one, or a list.
using OperandGroups = SmallVector<SmallVector<Value>>;

/// Creates `pd_op.<name>`, which is not verified yet. Returns null after
/// reporting that the attributes or the number of groups are wrong.
Operation *createDraft(OpBuilder &builder, Location loc, StringRef name,
                       ArrayRef<SmallVector<Value>> operands,
                       NamedAttrList attributes, TypeRange results);

/// Where an op takes one vector of integers, Paddle's translation of a legacy
/// model may give a list of tensors with one each. Joins such lists.
void joinIntegerLists(OpBuilder &builder, Location loc, OperationName name,
                      MutableArrayRef<SmallVector<Value>> operands);

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_DRAFTS_H
