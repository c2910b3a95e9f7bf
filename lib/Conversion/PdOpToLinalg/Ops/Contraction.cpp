//===- Contraction.cpp - Lowering sums of products ------------------------===//

#include "Contraction.h"

#include "PdOp/Analysis/Exactness.h"
#include "PdOp/Dialect/Kernel/Kernel.h"

using namespace mlir;
using namespace mlir::pdop;

Value Contraction::buildGeneric(ArrayRef<DimExpr> reduced,
                                const Lowering::Access &input,
                                const Lowering::Access &weights) {
  auto addProduct = [&](ScalarBuilder &b, ValueRange scalars) {
    Value lhs = convertScalar(b, scalars[0], type, wide);
    Value rhs = convertScalar(b, scalars[1], type, wide);
    return buildArithmetic(
        b, Arithmetic::Add, wide, scalars[2],
        buildArithmetic(b, Arithmetic::Multiply, wide, lhs, rhs));
  };
  return finish(lowering.reduce(lowering.getShape(op->getResult(0)), wide,
                                getZero(wide), reduced, {input, weights},
                                addProduct));
}

Value Contraction::finish(Value sums) {
  if (lowering.isForKernels() && hasInexactSums(op))
    sums.getDefiningOp()->setDiscardableAttr(
        kernel::KernelDialect::kInexactAttrName, lowering.getUnitAttr());
  return lowering.convert(sums, type);
}
