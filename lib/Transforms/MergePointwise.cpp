//===- MergePointwise.cpp - Algebra of 1x1 convolutions -------------------===//

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Convolution.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Pooling.h"
#include "PdOp/Dialect/PdOp/Ops/Reduction.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Passes.h"
#include "Pointwise.h"
#include "ScaleShift.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_MERGEPOINTWISE
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static SmallVector<float> readFilter(Conv2dOp op) {
  Attribute constant;
  matchPattern(op.getFilter(), m_Constant(&constant));
  SmallVector<float> weights(op.getFilter().getType().getNumElements());
  if (std::optional<ConstantData> data = ConstantData::get(constant))
    std::memcpy(weights.data(), data->bytes.data(), data->bytes.size());
  return weights;
}

/// Replaces `first`, the scales and shifts after it, and a pointwise
/// convolution after those, with one convolution and a bias, if that multiplies
/// less.
static void mergeWithNext(Conv2dOp first) {
  if (!hasDenseInexactFilter(first) || !first->hasOneUse())
    return;
  int64_t channelAxis = getChannelAxis(first.getDataFormat(), 4);
  std::optional<ScaleShift> chain =
      ScaleShift::match(first, *first->user_begin(),
                        [&](int64_t axis) { return axis == channelAxis; });
  Value middle = chain ? chain->getResult() : first;
  auto second =
      middle.hasOneUse() ? dyn_cast<Conv2dOp>(*middle.user_begin()) : nullptr;
  if (!isPointwise(second) || second.getDataFormat() != first.getDataFormat())
    return;

  SmallVector<int64_t> shape(first.getFilter().getType().getShape());
  int64_t depth = shape[1] * shape[2] * shape[3];
  int64_t between =
      std::exchange(shape[0], second.getFilter().getType().getDimSize(0));
  if (shape[0] * depth >= between * (depth + shape[0]))
    return;
  SmallVector<float> inner = readFilter(first);
  SmallVector<float> outer = readFilter(second);

  ScaleShift affine = chain.value_or(ScaleShift());
  SmallVector<double> weights(shape[0] * depth);
  SmallVector<double> bias(shape[0]);
  for (int64_t output = 0; output < shape[0]; ++output) {
    for (int64_t channel = 0; channel < between; ++channel) {
      double weight = outer[output * between + channel];
      bias[output] += weight * affine.shift[channel % affine.shift.size()];
      weight *= affine.scale[channel % affine.scale.size()];
      for (int64_t i = 0; i < depth; ++i)
        weights[output * depth + i] += weight * inner[channel * depth + i];
    }
  }
  auto fits = [](double number) {
    return std::abs(number) <= std::numeric_limits<float>::max();
  };
  if (!llvm::all_of(weights, fits) || !llvm::all_of(bias, fits))
    return;

  OpBuilder builder(second);
  Formula formula(builder, second.getLoc());
  ElementsAttr filter =
      makeConstant(first.getFilter().getType().clone(shape), [&](char *data) {
        llvm::transform(
            weights, reinterpret_cast<float *>(data),
            [](double weight) { return static_cast<float>(weight); });
      });
  second->setOperands(
      {first.getInput(), builder.create<ConstantOp>(second.getLoc(), filter)});
  second.getProperties() = first.getProperties();
  if (!affine.shifts())
    return;
  builder.setInsertionPointAfter(second);
  Value sum = formula(second) +
              buildChannelConstant(bias, formula(second), channelAxis);
  second.getOut().replaceAllUsesExcept(sum, sum.getDefiningOp());
}

static bool averagesImage(Operation *op, Layout layout) {
  SmallVector<int64_t> spatial{getSpatialAxis(layout, 0),
                               getSpatialAxis(layout, 1)};
  if (auto mean = dyn_cast<MeanOp>(op))
    return mean.getKeepdim() && getConstantIntegers(mean.getAxis()) == spatial;
  auto pool = dyn_cast<Pool2dOp>(op);
  return pool && pool.getPoolingType() == PoolingType::Avg &&
         pool.getAdaptive() && pool.getDataFormat() == layout &&
         getConstantIntegers(pool.getKernelSize()) ==
             SmallVector<int64_t>{1, 1};
}

/// The mean of a convolution that widens is the convolution of a narrower mean.
/// A gate then need not wait for the wide tensor, which can stay in the cache.
static void averageBeforeWidening(Conv2dOp op) {
  if (!isPointwise(op) || op.getFilter().getType().getDimSize(1) >
                              op.getFilter().getType().getDimSize(0))
    return;
  for (Operation *mean : llvm::to_vector(op->getUsers())) {
    if (!averagesImage(mean, op.getDataFormat()))
      continue;
    Value result = mean->getResult(0);
    auto type = cast<RankedTensorType>(result.getType());
    SmallVector<int64_t> narrow(type.getShape());
    int64_t channelAxis = getChannelAxis(op.getDataFormat(), 4);
    narrow[channelAxis] = op.getInput().getType().getDimSize(channelAxis);

    Operation *widening = OpBuilder(mean->getNextNode()).clone(*op);
    widening->getResult(0).setType(type);
    result.replaceAllUsesWith(widening->getResult(0));
    result.setType(type.clone(narrow));
    widening->setOperand(0, result);
    mean->setOperand(0, op.getInput());
  }
}

namespace {

struct MergePointwisePass : pdop::impl::MergePointwiseBase<MergePointwisePass> {
  void runOnOperation() override {
    SmallVector<Conv2dOp> convolutions;
    getOperation().walk([&](Conv2dOp op) { convolutions.push_back(op); });
    llvm::for_each(convolutions, mergeWithNext);
    llvm::for_each(convolutions, averageBeforeWidening);
    eraseDeadOps(getOperation());
  }
};

} // namespace
