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

SmallVector<Value> Relu6Op::decompose(Formula &formula) {
  return {minimum(maximum(formula(getX()), 0), 6)};
}

SmallVector<Value> LeakyReluOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    return where(x > 0, x, x * getNegativeSlope());
  });
}

SmallVector<Value> EluOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    return where(x > 0, x, (exp(x) - 1) * getAlpha());
  });
}

SmallVector<Value> SoftsignOp::decompose(Formula &formula) {
  return activate(formula, getX(), [](Tensor x) { return x / (1 + abs(x)); });
}

SmallVector<Value> SigmoidOp::decompose(Formula &formula) {
  return activate(formula, getX(), [](Tensor x) { return 1 / (1 + exp(-x)); });
}

static Tensor silu(Tensor x) { return x / (1 + exp(-x)); }

SmallVector<Value> SiluOp::decompose(Formula &formula) {
  return activate(formula, getX(), silu);
}

SmallVector<Value> SwishOp::decompose(Formula &formula) {
  return activate(formula, getX(), silu);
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
// swiglu
//===----------------------------------------------------------------------===//

LogicalResult SwigluOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  if (failed(type))
    return failure();
  Dims shape = context.getShape(op.getX());
  if (op.getY()) {
    context.requireSameShape(op.getX(), op.getY(), "'x' and 'y'");
    return context.addResult(*type, shape);
  }
  if (shape.empty())
    return context.reject("needs 'y', or an axis of 'x' to split");
  context.requireDivisible(shape.back(), 2, "needs an even last extent");
  shape.back() = floorDiv(shape.back(), 2);
  return context.addResult(*type, shape);
}

SmallVector<Value> SwigluOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    if (getY())
      return silu(x) * formula(getY()).widened();
    int64_t axis = x.getRank() - 1;
    Tensor end = x.extent(axis);
    Tensor middle = floorDivide(end, 2);
    Tensor gate = silu(slice(x, axis, formula.integers(0), middle));
    return gate * slice(x, axis, middle, end);
  });
}

//===----------------------------------------------------------------------===//
// softmax and log_softmax
//===----------------------------------------------------------------------===//

static LogicalResult inferSoftmax(Value x, int64_t axis,
                                  ShapeContext &context) {
  if (failed(context.getAxis(axis, std::max<int64_t>(getRank(x), 1))))
    return failure();
  return context.addResultLike(x);
}

LogicalResult SoftmaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferSoftmax(op.getX(), op.getAxis(), context);
}

SmallVector<Value> SoftmaxOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    Tensor exponentials = exp(x - reduceMax(x, getAxis()));
    return exponentials * (1 / reduceSum(exponentials, getAxis()));
  });
}

LogicalResult LogSoftmaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferSoftmax(op.getX(), op.getAxis(), context);
}

SmallVector<Value> LogSoftmaxOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    Tensor shifted = x - reduceMax(x, getAxis());
    return shifted - log(reduceSum(exp(shifted), getAxis()));
  });
}
