//===- ConstantProduct.h - Products with constant weights -------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_CONSTANTPRODUCT_H
#define PDOP_LIB_CODEGEN_CONSTANTPRODUCT_H

#include "Kernel.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace mlir::pdop {

/// A single-precision `linalg.generic` that sums the products of an image and a
/// constant filter, both of rank 4, over three loops.
struct ConstantProduct {
  using Element = function_ref<Value(ImplicitLocOpBuilder &, ValueRange)>;

  static std::optional<ConstantProduct> match(linalg::GenericOp op);

  Value getImage() { return op.getInputs().front(); }
  ArrayRef<AffineExpr> getImageIndices() {
    return op.getIndexingMapsArray()[0].getResults();
  }
  ArrayRef<AffineExpr> getFilterIndices() {
    return op.getIndexingMapsArray()[1].getResults();
  }

  /// Builds a kernel that profiles will call that step of the op.
  Value buildStep(ImplicitLocOpBuilder &b, Value destination, StringRef step,
                  Element element);

  linalg::GenericOp op;
  /// Has the shape of the result.
  tensor::EmptyOp result;
  ArrayRef<int64_t> filterShape;
  ArrayRef<float> filter;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_CONSTANTPRODUCT_H
