//===- ShapeAnalysis.h - Shapes of a whole function -------------*- C++ -*-===//

#ifndef PDOP_ANALYSIS_SHAPEANALYSIS_H
#define PDOP_ANALYSIS_SHAPEANALYSIS_H

#include "PdOp/Dims/ShapeTable.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::pdop {

/// Lets ops be analysed whose result types are not to be trusted yet.
struct RuleObserver {
  /// Decides whether an op is fit for its shape rule.
  function_ref<LogicalResult(Operation *)> check;
  /// Sees what the rule gave, and may change the op's result types.
  function_ref<LogicalResult(Operation *, ArrayRef<SymbolicType>)> adopt;

  explicit operator bool() const { return static_cast<bool>(adopt); }
};

/// Applies the facts stated on `function`'s arguments and then every op's shape
/// rule. Upstream's size arithmetic is followed too, so that a function that is
/// partly lowered keeps its proofs. A contradiction is an error at its op.
FailureOr<ShapeTable> analyzeShapes(FunctionOpInterface function,
                                    RuleObserver observer = {});

/// Makes every extent static that `shapes` knows. Ops of other dialects keep
/// seeing the old types, through casts, and so does the function's signature.
///
/// What a constraint implies for earlier values is used only `withHindsight`,
/// which suits a caller that emits the checks: the constraint would otherwise
/// move from its op into their types.
void refineTypes(FunctionOpInterface function, ShapeTable &shapes,
                 bool withHindsight = false);

/// Makes the function's result types as static as `shapes` knows, with a cast
/// where a returned value's type is less so. It must have no callers.
void refineResultTypes(FunctionOpInterface function, ShapeTable &shapes);

/// Drops the names and the facts, which only `pd_op`'s users can read.
void removeSignatureAttributes(FunctionOpInterface function);

} // namespace mlir::pdop

#endif // PDOP_ANALYSIS_SHAPEANALYSIS_H
