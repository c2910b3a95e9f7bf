//===- Arithmetic.h - oneDNN's binary primitive -----------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOONEDNN_ARITHMETIC_H
#define PDOP_LIB_CONVERSION_PDOPTOONEDNN_ARITHMETIC_H

#include "PdOp/Conversion/LoweredShapes.h"
#include "PdOp/Dialect/OneDNN/OneDNN.h"

namespace mlir::pdop {

/// Replaces the uses of a binary op on floats with an `onednn.binary`.
void replaceArithmetic(Operation *op, onednn::BinaryAlgorithm algorithm,
                       LoweredShapes &shapes);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOONEDNN_ARITHMETIC_H
