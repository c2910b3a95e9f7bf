//===- LayoutRemarks.h - Why transposes remain ------------------*- C++ -*-===//

#ifndef PDOP_LIB_TRANSFORMS_LAYOUTREMARKS_H
#define PDOP_LIB_TRANSFORMS_LAYOUTREMARKS_H

#include "PdOp/Dialect/PdOp/LayoutPolicy.h"
#include "PdOp/Dims/ShapeTable.h"
#include "mlir/IR/Block.h"

namespace mlir::pdop {

/// Emits a remark for each transpose of `block`, whose layouts are chosen.
void explainTransposes(Block &block, ShapeTable &shapes, LayoutPolicy policy);

} // namespace mlir::pdop

#endif // PDOP_LIB_TRANSFORMS_LAYOUTREMARKS_H
