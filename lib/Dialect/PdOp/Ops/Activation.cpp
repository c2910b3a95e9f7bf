//===- Activation.cpp - Activation functions ------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Activation.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Activation.cpp.inc"

void pdop::detail::registerActivationOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Activation.cpp.inc"
      >();
}

/// Applies `function` to `input` in at least single precision.
static SmallVector<Value> activate(Formula &formula, Value input,
                                   function_ref<Tensor(Tensor)> function) {
  return {function(formula(input).widened()).to(getElementTypeOrSelf(input))};
}

SmallVector<Value> ReluOp::decompose(Formula &formula) {
  return {fmax(formula(getX()), 0)};
}

SmallVector<Value> SigmoidOp::decompose(Formula &formula) {
  return activate(formula, getX(), [](Tensor x) { return 1 / (1 + exp(-x)); });
}

SmallVector<Value> HardSigmoidOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    return minimum(maximum(x * getSlope() + getOffset(), 0), 1);
  });
}

SmallVector<Value> HardSwishOp::decompose(Formula &formula) {
  return activate(formula, getX(), [](Tensor x) {
    return x * minimum(maximum(x * (1.0 / 6) + 0.5, 0), 1);
  });
}

SmallVector<Value> GeluOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    constexpr double kCubicWeight = 0.044715;
    Tensor sign = getApproximate() ? tanh((x + x * x * x * kCubicWeight) *
                                          std::sqrt(2 / llvm::numbers::pi))
                                   : erf(x * llvm::numbers::inv_sqrt2);
    return x * (sign * 0.5 + 0.5);
  });
}

//===----------------------------------------------------------------------===//
// softmax
//===----------------------------------------------------------------------===//

LogicalResult SoftmaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (failed(context.getAxis(op.getAxis(),
                             std::max<int64_t>(getRank(op.getX()), 1))))
    return failure();
  return context.addResultLike(op.getX());
}

void SoftmaxOp::changeLayout(OpBuilder &, Layout target) {
  setAxis(permuteAxis(getAxis(), target));
}

SmallVector<Value> SoftmaxOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    Tensor exponentials = exp(x - reduceMax(x, getAxis()));
    return exponentials * (1 / reduceSum(exponentials, getAxis()));
  });
}
