//===- ConstantConvolution.h - A constant filter ----------------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_ALGEBRA_CONSTANTCONVOLUTION_H
#define PDOP_LIB_CODEGEN_ALGEBRA_CONSTANTCONVOLUTION_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pdop {

/// A single-precision convolution that starts from zero, whose window slides by
/// one pixel, and whose filter is a constant.
struct ConstantConvolution {
  static std::optional<ConstantConvolution> match(linalg::Conv2DNhwcHwcfOp op);

  Value getImage() { return op.getInputs().front(); }

  linalg::Conv2DNhwcHwcfOp op;
  /// Has the shape of the result.
  tensor::EmptyOp result;
  /// The constant, as Paddle stores it: [output, input, row, column].
  Value weights;
  ArrayRef<int64_t> filterShape;
  ArrayRef<float> filter;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_ALGEBRA_CONSTANTCONVOLUTION_H
