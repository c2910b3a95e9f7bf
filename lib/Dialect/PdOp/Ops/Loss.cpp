//===- Loss.cpp - Loss functions ------------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Loss.h"

#include "PdOp/Dialect/PdOp/Formula.h"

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
