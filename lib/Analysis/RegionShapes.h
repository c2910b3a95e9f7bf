//===- RegionShapes.h - Shapes in branches and loops ------------*- C++ -*-===//

#ifndef PDOP_LIB_ANALYSIS_REGIONSHAPES_H
#define PDOP_LIB_ANALYSIS_REGIONSHAPES_H

#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"

namespace mlir::pdop {

/// Analyses the regions of an op, each as a scope, ahead of its own shape rule.
struct RegionAnalysis {
  LogicalResult analyze(IfOp op);
  LogicalResult analyze(WhileOp op);

  ShapeTable &table;
  /// Applies the rules of a block's ops to `table`.
  function_ref<LogicalResult(Block &)> analyzeBlock;
  /// Whether the op's static extents are constraints, or yet to be inferred.
  bool trustsTypes;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_ANALYSIS_REGIONSHAPES_H
