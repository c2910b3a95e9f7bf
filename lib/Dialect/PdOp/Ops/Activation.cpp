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
    // Minus infinity times 0 would be NaN.
    if (getNegativeSlope() == 0)
      return maximum(x, 0);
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
    return x * minimum(maximum((x + 3) * (1.0 / 6), 0), 1);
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

SmallVector<Value> ThresholdedReluOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  return {where(x <= getThreshold(), getValue(), x)};
}

SmallVector<Value> CeluOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    return where(x < 0, (exp(x / getAlpha()) - 1) * getAlpha(), x);
  });
}

SmallVector<Value> SeluOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    return where(x > 0, x, (exp(x) - 1) * getAlpha()) * getScale();
  });
}

static Tensor softplus(Tensor x, double beta, double threshold) {
  Tensor scaled = x * beta;
  Tensor smooth = maximum(scaled, 0) + log1p(exp(-abs(scaled)));
  return where(scaled > threshold, x, smooth / beta);
}

SmallVector<Value> SoftplusOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    return softplus(x, getBeta(), getThreshold());
  });
}

SmallVector<Value> MishOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    return x * tanh(softplus(x, 1, getLambda()));
  });
}

SmallVector<Value> LogSigmoidOp::decompose(Formula &formula) {
  return activate(formula, getX(),
                  [](Tensor x) { return minimum(x, 0) - log1p(exp(-abs(x))); });
}

SmallVector<Value> HardTanhOp::decompose(Formula &formula) {
  return {minimum(maximum(formula(getX()), getTMin()), getTMax())};
}

SmallVector<Value> HardShrinkOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  return {where(abs(x) < getThreshold(), 0, x)};
}

SmallVector<Value> SoftShrinkOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    return x - minimum(maximum(x, -getThreshold()), getThreshold());
  });
}

SmallVector<Value> TanhShrinkOp::decompose(Formula &formula) {
  return activate(formula, getX(), [](Tensor x) { return x - tanh(x); });
}

//===----------------------------------------------------------------------===//
// prelu
//===----------------------------------------------------------------------===//

LogicalResult PreluOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (failed(context.getElementType(op.getOperands())))
    return failure();
  Dims shape = context.getShape(op.getX());
  DimExpr slopes = 1;
  if (op.getMode() == "channel") {
    if (shape.size() < 2)
      return context.reject("needs 'x' to have a channel axis");
    slopes = shape[getChannelAxis(op.getDataFormat(), getRank(op.getX()))];
  } else if (op.getMode() == "element") {
    if (shape.empty())
      return context.reject("needs 'x' to have a batch axis");
    slopes = product(ArrayRef(shape).drop_front());
  }
  context.requireEqual(product(context.getShape(op.getAlpha())), slopes,
                       "has an 'alpha' of the wrong size for its 'mode'");
  return context.addResultLike(op.getX());
}

SmallVector<Value> PreluOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    std::vector<Tensor> extents;
    if (getMode() == "channel") {
      int64_t axis = getChannelAxis(getDataFormat(), x.getRank());
      extents.assign(x.getRank() - axis, formula.integers(1));
      extents.front() = x.extent(axis);
    } else if (getMode() == "element") {
      extents = x.extents();
      extents.front() = formula.integers(1);
    }
    return where(x > 0, x, x * reshape(formula(getAlpha()).widened(), extents));
  });
}

std::optional<Layout> PreluOp::getCurrentLayout() {
  if (getMode() == "channel")
    return getDataFormat();
  return std::nullopt;
}

/// Slopes for each element can be transposed only if they are shaped like one
/// sample.
bool PreluOp::canChangeLayout() {
  if (getMode() != "element")
    return true;
  ArrayRef<int64_t> sample = getX().getType().getShape().drop_front();
  return !ShapedType::isDynamicShape(sample) &&
         getAlpha().getType().getShape().take_back(sample.size()) == sample;
}

unsigned PreluOp::getNumLayoutOperands() {
  return getMode() == "element" ? 2 : 1;
}

void PreluOp::changeLayout(OpBuilder &, Layout target) {
  setDataFormat(target);
}

//===----------------------------------------------------------------------===//
// rrelu
//===----------------------------------------------------------------------===//

LogicalResult RreluOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (!op.getIsTest())
    return context.reject("is in training mode, which is not supported");
  (void)context.addResultLike(op.getX());
  return context.addResultLike(op.getX());
}

SmallVector<Value> RreluOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  Tensor factor = where(x < 0, (getLower() + getUpper()) / 2, x.scalar(1));
  Type type = getElementTypeOrSelf(getX());
  return {(x * factor).to(type), factor.to(type)};
}

unsigned RreluOp::getNumLayoutResults() { return 2; }

//===----------------------------------------------------------------------===//
// maxout
//===----------------------------------------------------------------------===//

LogicalResult MaxoutOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<int64_t> axis = context.getAxis(op.getAxis(), getRank(op.getX()));
  if (failed(axis))
    return failure();
  if (op.getGroups() < 1)
    return context.reject("needs positive 'groups'");
  Dims shape = context.getShape(op.getX());
  context.requireDivisible(shape[*axis], op.getGroups(),
                           "cannot split its channels into 'groups'");
  shape[*axis] = floorDiv(shape[*axis], op.getGroups());
  return context.addResult(getElementTypeOrSelf(op.getX()), shape);
}

SmallVector<Value> MaxoutOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  int64_t axis = normalizeAxis(getAxis(), x.getRank());
  std::vector<Tensor> extents = x.extents();
  Tensor groups = formula.integers(getGroups());
  extents[axis] = getType().isDynamicDim(axis)
                      ? floorDivide(extents[axis], groups)
                      : formula.integers(getType().getDimSize(axis));
  extents.insert(extents.begin() + axis + 1, groups);
  return {reduceMax(reshape(x, extents), axis + 1, /*keepdim=*/false)};
}

void MaxoutOp::changeLayout(OpBuilder &, Layout target) {
  setAxis(permuteAxis(getAxis(), target));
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

/// Paddle's floor keeps a probability from being 0, and its logarithm finite.
static Tensor shiftLogits(Tensor x, int64_t axis) {
  constexpr double kLowestLogit = -64;
  return maximum(x - reduceMax(x, axis), kLowestLogit);
}

SmallVector<Value> SoftmaxOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    Tensor exponentials = exp(shiftLogits(x, getAxis()));
    return exponentials * (1 / reduceSum(exponentials, getAxis()));
  });
}

LogicalResult LogSoftmaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferSoftmax(op.getX(), op.getAxis(), context);
}

SmallVector<Value> LogSoftmaxOp::decompose(Formula &formula) {
  return activate(formula, getX(), [&](Tensor x) {
    Tensor shifted = shiftLogits(x, getAxis());
    return shifted - log(reduceSum(exp(shifted), getAxis()));
  });
}
