//===- PostOps.cpp - Elementwise ops as post-ops --------------------------===//
//
// oneDNN's `clip`, `exp`, `hardsigmoid`, `max` and `min` are absent on purpose:
// they turn a NaN into a number. Its `linear` rounds only once, so it is used
// either to multiply or to add.
//
//===----------------------------------------------------------------------===//

#include "PostOps.h"

#include "PdOp/Dialect/OneDNN/OneDNN.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Activation.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Unary.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pdop;

using onednn::BinaryAlgorithm;
using onednn::EltwiseAlgorithm;

static std::optional<double> getConstantScalar(Value tensor) {
  std::optional<SmallVector<double>> values = getConstantFloats(tensor);
  if (!values || values->size() != 1)
    return std::nullopt;
  return values->front();
}

PostOps pdop::getPostOps(OpOperand &use, bool isInexact) {
  Operation *op = use.getOwner();
  bool isLeft = use.getOperandNumber() == 0;
  Value other = op->getNumOperands() == 2 ? op->getOperand(isLeft) : nullptr;
  std::optional<double> scalar =
      other ? getConstantScalar(other) : std::nullopt;

  auto eltwise = [&](EltwiseAlgorithm algorithm, double alpha = 0,
                     double beta = 0) {
    return PostOps{{onednn::EltwiseAttr::get(op->getContext(), algorithm,
                                             static_cast<float>(alpha),
                                             static_cast<float>(beta))}};
  };
  auto linear = [&](double factor, double addend) {
    return eltwise(EltwiseAlgorithm::Linear, factor, addend);
  };
  auto binary = [&](BinaryAlgorithm algorithm) {
    return PostOps{{onednn::BinaryAttr::get(op->getContext(), algorithm)},
                   other};
  };
  auto both = [](const PostOps &first, PostOps second) {
    second.steps.insert(second.steps.begin(), first.steps.front());
    return second;
  };

  return TypeSwitch<Operation *, PostOps>(op)
      .Case([&](ReluOp) { return eltwise(EltwiseAlgorithm::Relu); })
      .Case([&](SigmoidOp) { return eltwise(EltwiseAlgorithm::Logistic); })
      .Case([&](TanhOp) { return eltwise(EltwiseAlgorithm::Tanh); })
      .Case<SiluOp, SwishOp>(
          [&](Operation *) { return eltwise(EltwiseAlgorithm::Swish, 1); })
      .Case([&](LeakyReluOp relu) {
        // With no slope, oneDNN takes a maximum, which would lose a NaN.
        auto slope = static_cast<float>(relu.getNegativeSlope());
        return slope == 0 ? PostOps() : eltwise(EltwiseAlgorithm::Relu, slope);
      })
      .Case([&](GeluOp gelu) {
        // oneDNN's other form gives NaN for infinity.
        return gelu.getApproximate() ? eltwise(EltwiseAlgorithm::GeluTanh)
                                     : PostOps();
      })
      .Case([&](HardSwishOp) {
        // Near -3, oneDNN's formula cancels where Paddle's is exact.
        return isInexact ? eltwise(EltwiseAlgorithm::HardSwish, 1.0 / 6, 0.5)
                         : PostOps();
      })
      .Case([&](AddOp) {
        return scalar ? linear(1, *scalar) : binary(BinaryAlgorithm::Add);
      })
      .Case([&](SubtractOp) {
        if (scalar)
          return isLeft ? linear(1, -*scalar) : linear(-1, *scalar);
        return isLeft ? binary(BinaryAlgorithm::Sub)
                      : both(linear(-1, 0), binary(BinaryAlgorithm::Add));
      })
      .Case([&](MultiplyOp) {
        return scalar ? linear(*scalar, 0) : binary(BinaryAlgorithm::Mul);
      })
      .Case([&](DivideOp) {
        return isLeft ? binary(BinaryAlgorithm::Div) : PostOps();
      })
      .Case([&](ScaleOp scale) {
        if (!isLeft || !scalar)
          return PostOps();
        PostOps product = linear(*scalar, 0);
        PostOps sum = linear(1, scale.getBias());
        return scale.getBiasAfterScale() ? both(product, sum)
                                         : both(sum, product);
      })
      .Default([](Operation *) { return PostOps(); });
}
