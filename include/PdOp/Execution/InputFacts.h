//===- InputFacts.h - What a user knows about the inputs --------*- C++ -*-===//

#ifndef PDOP_EXECUTION_INPUTFACTS_H
#define PDOP_EXECUTION_INPUTFACTS_H

#include "mlir/IR/BuiltinOps.h"

#include <map>

namespace mlir::pdop {

/// A `DimAttr` that needs no context. The name may be empty.
struct DimSpec {
  std::string name;
  std::optional<int64_t> min;
  std::optional<int64_t> max;
  std::optional<int64_t> multipleOf;
};

/// From an input's name to a `DimSpec` for each of its dimensions.
using InputFacts = std::map<std::string, std::vector<DimSpec>>;

/// States `facts` on the module's entry, in place of those that the same inputs
/// had. Unless the entry has callers, its signature gets the extents that they
/// fix. Facts that contradict the model are an error.
LogicalResult stateInputFacts(ModuleOp module, const InputFacts &facts);

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_INPUTFACTS_H
