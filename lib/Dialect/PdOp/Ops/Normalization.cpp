//===- Normalization.cpp - Normalization ----------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Normalization.h"

#include "PdOp/Dialect/PdOp/Formula.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Normalization.cpp.inc"

void pdop::detail::registerNormalizationOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Normalization.cpp.inc"
      >();
}

/// Statistics of half-precision data are kept in single precision.
static Type getStatisticsType(Value x) {
  Type type = getElementTypeOrSelf(x);
  return type.isF64() ? type : FloatType::getF32(type.getContext());
}

//===----------------------------------------------------------------------===//
// batch_norm
//===----------------------------------------------------------------------===//

LogicalResult BatchNormOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t rank = getRank(op.getX());
  if (rank < 2 || rank > 5)
    return context.reject("needs 'x' to have rank 2 to 5, not " + Twine(rank));
  DimExpr channels =
      context.getShape(op.getX())[getChannelAxis(op.getDataFormat(), rank)];
  for (auto [operand, name] : {std::pair(op.getMean(), "mean"),
                               {op.getVariance(), "variance"},
                               {op.getScale(), "scale"},
                               {op.getBias(), "bias"}}) {
    if (!operand)
      continue;
    FailureOr<Dims> shape = context.getShape(operand, 1, name);
    if (failed(shape))
      return failure();
    context.requireEqual(shape->front(), channels,
                         Twine("needs an item of '") + name +
                             "' for each channel");
  }

  (void)context.addResultLike(op.getX());
  for (int statistic = 0; statistic < 4; ++statistic)
    (void)context.addResult(getStatisticsType(op.getX()), {channels});
  return context.addResult(
      IntegerType::get(op.getX().getContext(), 8, IntegerType::Unsigned),
      {context.makeUnknownExtent()});
}

SmallVector<Value> BatchNormOp::decompose(Formula &formula) {
  Type type = getStatisticsType(getX());
  Tensor x = formula(getX()).to(type);
  int64_t channelAxis = getChannelAxis(getDataFormat(), x.getRank());
  auto perChannel = [&](Tensor vector) {
    return alongAxis(vector, channelAxis, x.getRank());
  };

  Tensor runningMean = formula(getMean()).to(type);
  Tensor runningVariance = formula(getVariance()).to(type);
  bool usesRunning =
      getUseGlobalStats() || (getIsTest() && !getTrainableStatistics());
  auto otherAxes = llvm::to_vector(llvm::seq(x.getRank()));
  otherAxes.erase(otherAxes.begin() + channelAxis);

  // Centring first keeps the variance accurate when the mean is large.
  Tensor mean = usesRunning ? runningMean : reduceMean(x, otherAxes, false);
  Tensor centred = x - perChannel(mean);
  Tensor variance = usesRunning
                        ? runningVariance
                        : reduceMean(centred * centred, otherAxes, false);
  Tensor inverseDeviation = 1 / sqrt(variance + getEpsilon());
  Tensor out =
      centred * perChannel(getScale()
                               ? inverseDeviation * formula(getScale()).to(type)
                               : inverseDeviation);
  if (getBias())
    out = out + perChannel(formula(getBias()).to(type));
  out = out.to(getElementTypeOrSelf(getX()));

  if (usesRunning) {
    auto fill = [&](double value) {
      return expand(x.scalar(value), runningMean.extent(0));
    };
    return {out,    mean, variance, fill(0), fill(1 / std::sqrt(getEpsilon())),
            nullptr};
  }
  auto update = [&](Tensor running, Tensor batch) {
    return running * getMomentum() + batch * (1 - getMomentum());
  };
  return {out,  update(runningMean, mean), update(runningVariance, variance),
          mean, inverseDeviation,          nullptr};
}
