//===- Quantization.h - Rounding to a few bits, and back --------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_QUANTIZATION_H
#define PDOP_DIALECT_PDOP_OPS_QUANTIZATION_H

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Quantization.h.inc"

namespace mlir::pdop {

/// A tensor that is whole numbers of steps.
struct Dequantized {
  /// Nothing unless `value` is such a tensor of `f32`, and its numbers have at
  /// most 8 bits. The ops that this builds may be left unused.
  static std::optional<Dequantized> split(Value value, Formula &formula);

  Tensor counts;
  /// A scalar, or a vector that runs along `axis`.
  Tensor step;
  std::optional<int64_t> axis;
};

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_OPS_QUANTIZATION_H
