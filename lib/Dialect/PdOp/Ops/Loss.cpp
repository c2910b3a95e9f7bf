//===- Loss.cpp - Loss functions ------------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Loss.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Activation.h"
#include "PdOp/Dialect/PdOp/Ops/Indexing.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Loss.cpp.inc"

void pdop::detail::registerLossOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Loss.cpp.inc"
      >();
}

/// Checks the first two operands, and adds a result like them or a scalar.
static LogicalResult inferLoss(ValueRange operands, ShapeContext &context,
                               bool isReduced = false) {
  FailureOr<Type> type = context.getElementType(operands);
  if (failed(type))
    return failure();
  context.requireSameShape(operands[0], operands[1], "its input and 'label'");
  return context.addResult(*type,
                           isReduced ? Dims() : context.getShape(operands[0]));
}

//===----------------------------------------------------------------------===//
// bce_loss and log_loss
//===----------------------------------------------------------------------===//

LogicalResult BceLossOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferLoss(op.getOperands(), context);
}

SmallVector<Value> BceLossOp::decompose(Formula &formula) {
  constexpr double kLeastLogarithm = -100;
  Tensor x = formula(getInput()).widened();
  Tensor label = formula(getLabel()).widened();
  Tensor ifFalse = (label - 1) * maximum(log(1 - x), kLeastLogarithm);
  Tensor loss = ifFalse - label * maximum(log(x), kLeastLogarithm);
  return {loss.to(getType().getElementType())};
}

LogicalResult LogLossOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferLoss(op.getOperands(), context);
}

SmallVector<Value> LogLossOp::decompose(Formula &formula) {
  Tensor x = formula(getInput()).widened();
  Tensor label = formula(getLabel()).widened();
  Tensor ifFalse = (label - 1) * log(1 - x + getEpsilon());
  Tensor loss = ifFalse - label * log(x + getEpsilon());
  return {loss.to(getType().getElementType())};
}

//===----------------------------------------------------------------------===//
// huber_loss
//===----------------------------------------------------------------------===//

LogicalResult HuberLossOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (failed(inferLoss(op.getOperands(), context)))
    return failure();
  return context.addResultLike(op.getInput());
}

unsigned HuberLossOp::getNumLayoutResults() { return 2; }

SmallVector<Value> HuberLossOp::decompose(Formula &formula) {
  Tensor x = formula(getInput()).widened();
  Tensor residual = formula(getLabel()).widened() - x;
  Tensor distance = abs(residual);
  Tensor quadratic = residual * residual * 0.5;
  Tensor linear = (distance - getDelta() / 2) * getDelta();
  Type type = getElementTypeOrSelf(getInput());
  return {where(distance <= getDelta(), quadratic, linear).to(type),
          residual.to(type)};
}

//===----------------------------------------------------------------------===//
// kldiv_loss
//===----------------------------------------------------------------------===//

LogicalResult KlDivLossOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferLoss(op.getOperands(), context, op.getReduction() != "none");
}

SmallVector<Value> KlDivLossOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  Tensor label = formula(getLabel()).widened();
  Tensor loss = getLogTarget() ? exp(label) * (label - x)
                               : where(label <= 0, 0, label * (log(label) - x));

  if (getReduction() == "mean")
    loss = reduceMean(loss, {}, /*keepdim=*/false);
  else if (getReduction() != "none")
    loss = reduceSum(loss, {}, /*keepdim=*/false);
  if (getReduction() == "batchmean" && x.getRank() > 0)
    loss = loss / toScalar(x.extent(0)).to(x.getElementType());
  return {loss.to(getType().getElementType())};
}

//===----------------------------------------------------------------------===//
// sigmoid_cross_entropy_with_logits
//===----------------------------------------------------------------------===//

LogicalResult SigmoidCrossEntropyOp::inferShapes(Adaptor op,
                                                 ShapeContext &context) {
  if (op.getPosWeight())
    context.requireSameShape(op.getX(), op.getPosWeight(),
                             "'x' and 'pos_weight'");
  return inferLoss(op.getOperands(), context);
}

SmallVector<Value> SigmoidCrossEntropyOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  Tensor label = formula(getLabel()).widened();
  // This is log(1 + exp(-x)), with an exponent that cannot overflow.
  Tensor softplus = log1p(exp(-abs(x)));
  softplus = softplus - minimum(x, 0);
  if (getPosWeight())
    softplus = softplus * formula(getPosWeight()).widened();

  auto ignored = static_cast<double>(getIgnoreIndex());
  Tensor loss = (1 - label) * x + softplus;
  Type integer = formula.getBuilder().getI64Type();
  loss = where(equal(label.to(integer), ignored), 0, loss);
  if (getNormalize()) {
    Tensor count = reduceSum(notEqual(label, ignored), {}, /*keepdim=*/false);
    loss = loss / count.to(x.getElementType());
  }
  return {loss.to(getType().getElementType())};
}

//===----------------------------------------------------------------------===//
// cross_entropy_with_softmax
//===----------------------------------------------------------------------===//

LogicalResult CrossEntropyWithSoftmaxOp::inferShapes(Adaptor op,
                                                     ShapeContext &context) {
  int64_t rank = getRank(op.getInput());
  FailureOr<int64_t> axis = context.getAxis(op.getAxis(), rank);
  FailureOr<Dims> labels = context.getShape(op.getLabel(), rank, "label");
  if (failed(axis) || failed(labels))
    return failure();
  if (op.getSoftLabel() != isa<FloatType>(getElementTypeOrSelf(op.getLabel())))
    return context.reject(
        "needs floats as soft labels, and integers as others");
  Dims input = context.getShape(op.getInput());
  Dims shape = input;
  shape[*axis] = 1;
  for (auto [extent, needed] :
       llvm::zip_equal(*labels, op.getSoftLabel() ? input : shape))
    context.requireEqual(extent, needed, "needs 'label' to match its input");
  (void)context.addResultLike(op.getInput());
  return context.addResult(getElementTypeOrSelf(op.getInput()), shape);
}

SmallVector<Value> CrossEntropyWithSoftmaxOp::decompose(Formula &formula) {
  auto getSurprise = [](Tensor probability) {
    constexpr double kLeastLogarithm = -1e20;
    return -maximum(log(probability), kLeastLogarithm);
  };
  Type type = getElementTypeOrSelf(getInput());
  Tensor softmax = formula(getInput()).widened();
  if (getUseSoftmax())
    softmax = formula.create<SoftmaxOp>(softmax, getAxis());
  if (getSoftLabel()) {
    Tensor label = formula(getLabel()).to(softmax.getElementType());
    Tensor loss = reduceSum(label * getSurprise(softmax), getAxis());
    return {softmax.to(type), loss.to(type)};
  }
  Tensor label = formula(getLabel()).to(formula.getBuilder().getI64Type());
  Tensor isIgnored = equal(label, static_cast<double>(getIgnoreIndex()));
  // A negative class must be out of range, and not count from the end.
  label =
      where(isIgnored, 0, where(label < 0, softmax.extent(getAxis()), label));
  Tensor chosen = onBehalfOf(
      *this, formula.create<TakeAlongAxisOp>(softmax, label, getAxis()));
  return {softmax.to(type), where(isIgnored, 0, getSurprise(chosen)).to(type)};
}
