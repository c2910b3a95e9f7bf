//===- CostModel.h - oneDNN or generated code -------------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOONEDNN_COSTMODEL_H
#define PDOP_LIB_CONVERSION_PDOPTOONEDNN_COSTMODEL_H

#include "PdOp/Analysis/ShapeTable.h"

namespace mlir::pdop {

/// Whether an op that has a oneDNN primitive should run faster with it than as
/// generated code.
bool isFasterInOneDNN(Operation *op, ShapeTable &shapes);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOONEDNN_COSTMODEL_H
