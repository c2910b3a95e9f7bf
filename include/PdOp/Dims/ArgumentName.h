//===- ArgumentName.h - What symbols call an argument -----------*- C++ -*-===//

#ifndef PDOP_DIMS_ARGUMENTNAME_H
#define PDOP_DIMS_ARGUMENTNAME_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::pdop {

constexpr llvm::StringLiteral kArgumentNameAttrName = "pd_op.name";

/// A function argument's stated name, or else a name such as "arg0".
inline std::string getArgumentName(BlockArgument argument) {
  unsigned number = argument.getArgNumber();
  Block *block = argument.getOwner();
  auto function =
      dyn_cast_if_present<FunctionOpInterface>(block->getParentOp());
  if (function && block->isEntryBlock() && number < function.getNumArguments())
    if (auto name = function.getArgAttrOfType<StringAttr>(
            number, kArgumentNameAttrName))
      return name.str();
  return "arg" + std::to_string(number);
}

} // namespace mlir::pdop

#endif // PDOP_DIMS_ARGUMENTNAME_H
