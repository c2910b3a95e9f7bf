//===- Epilogues.h - What can follow a sum in one pass ----------*- C++ -*-===//

#ifndef PDOP_ANALYSIS_EPILOGUES_H
#define PDOP_ANALYSIS_EPILOGUES_H

#include "PdOp/Dims/ShapeTable.h"

namespace mlir::pdop {

/// The only user of `value`, if it is an elementwise op of the same block that
/// provably keeps the shape. Otherwise null.
Operation *getNextInEpilogue(Value value, ShapeTable &shapes);

} // namespace mlir::pdop

#endif // PDOP_ANALYSIS_EPILOGUES_H
