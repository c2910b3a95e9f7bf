//===- Epilogue.h - What a primitive does after summing ---------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOONEDNN_EPILOGUE_H
#define PDOP_LIB_CONVERSION_PDOPTOONEDNN_EPILOGUE_H

#include "AxisMap.h"
#include "PdOp/Dims/ShapeTable.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::pdop {

/// An extra input of a primitive, before it is brought into shape.
struct EpilogueOperand {
  Value build(Formula &formula) const { return axes.apply(formula(value)); }

  Value value;
  AxisMap axes;
};

/// The bias and post-ops that take over from the ops after a primitive.
struct Epilogue {
  /// The value that they compute.
  Value result;
  std::optional<EpilogueOperand> bias = std::nullopt;
  SmallVector<Attribute> postOps = {};
  SmallVector<EpilogueOperand, 2> operands = {};
};

/// Takes as many as it can of the ops after `head`. `toDestination` leads from
/// its result to the primitive's.
Epilogue matchEpilogue(Operation *head, const AxisMap &toDestination,
                       ShapeTable &shapes);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOONEDNN_EPILOGUE_H
