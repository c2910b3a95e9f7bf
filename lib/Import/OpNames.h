//===- OpNames.h - What the name of a Paddle op stands for ------*- C++ -*-===//
//
// A `tag` is an op's name as the file spells it, such as `1.batch_norm_`.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_IMPORT_OPNAMES_H
#define PDOP_LIB_IMPORT_OPNAMES_H

#include "mlir/IR/OperationSupport.h"

#include <map>
#include <optional>
#include <string>

namespace mlir::pdop {

class JsonValue;

/// Every kind but `Computation` is part of the program's structure.
enum class OpKind : uint8_t {
  Parameter,
  Input,
  Output,
  CombineList,
  SplitList,
  IndexList,
  If,
  While,
  Select,
  CustomLayer,
  Computation
};

/// Ends a region, and is part of the op that holds it.
constexpr StringLiteral kYieldTag = "2.yield";

OpKind classifyOp(StringRef tag);

/// Returns the name that Paddle prints, such as `pd_op.batch_norm_`.
std::string getPaddleOpName(StringRef tag);

/// Returns the name without its dialect, or the mark of an in-place op.
StringRef getComputationName(StringRef tag);

/// Returns the op of the dialect that has the attributes of `tag`, if that is
/// supported.
std::optional<RegisteredOperationName> lookupComputation(StringRef tag,
                                                         MLIRContext *context);

/// Returns the operand that an in-place op overwrites with its first result.
std::optional<unsigned> getOverwrittenOperand(StringRef tag);

/// Counts the ops that cannot be imported, by Paddle's name, in a block and in
/// the regions under it.
std::map<std::string, int64_t> countUnsupportedOps(JsonValue block,
                                                   MLIRContext *context);

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_OPNAMES_H
