//===- Normalization.cpp - Normalization ----------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Normalization.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "mlir/IR/Matchers.h"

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

/// The mean over `axes`, which may be none.
static Tensor meanOver(Tensor x, ArrayRef<int64_t> axes) {
  return axes.empty() ? x : reduceMean(x, axes, /*keepdim=*/false);
}

static Tensor toDouble(Tensor x) {
  return x.to(x.getFormula().getBuilder().getF64Type());
}

/// Subtracts a mean in double precision, which `place` aligns with `x`. Far
/// from zero, what single precision rounds off it is large beside the
/// deviation.
static Tensor centre(Tensor x, Tensor mean,
                     function_ref<Tensor(Tensor)> place) {
  Tensor rounded = mean.to(x.getElementType());
  Tensor centred = x - place(rounded);
  if (x.getElementType().isF64())
    return centred;
  return centred - place((mean - toDouble(rounded)).to(x.getElementType()));
}

/// Checks an operand that may be absent, and is a vector otherwise.
static void requireVector(ShapeContext &context, Value vector, StringRef name,
                          const DimExpr &length, StringRef item) {
  if (!vector)
    return;
  if (FailureOr<Dims> shape = context.getShape(vector, 1, name);
      succeeded(shape))
    context.requireEqual(shape->front(), length,
                         "needs an item of '" + name + "' for each " + item);
}

/// The rest of the shape rule of an op that returns two statistics of `x`.
template <typename Adaptor>
static LogicalResult inferNormalization(Adaptor op, ShapeContext &context,
                                        const DimExpr &length, StringRef item,
                                        const Dims &statistics) {
  requireVector(context, op.getScale(), "scale", length, item);
  requireVector(context, op.getBias(), "bias", length, item);
  (void)context.addResultLike(op.getX());
  (void)context.addResult(getStatisticsType(op.getX()), statistics);
  return context.addResult(getStatisticsType(op.getX()), statistics);
}

/// Applies the scale and bias that `op` has, which `place` aligns with `x`, and
/// converts to the result's type.
template <typename Op>
static Tensor scaleAndShift(Op op, Tensor x,
                            function_ref<Tensor(Tensor)> place) {
  Formula &formula = x.getFormula();
  if (op.getScale())
    x = x * place(formula(op.getScale()).to(x.getElementType()));
  if (op.getBias())
    x = x + place(formula(op.getBias()).to(x.getElementType()));
  return x.to(getElementTypeOrSelf(op.getX()));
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
  requireVector(context, op.getMean(), "mean", channels, "channel");
  requireVector(context, op.getVariance(), "variance", channels, "channel");
  requireVector(context, op.getScale(), "scale", channels, "channel");
  requireVector(context, op.getBias(), "bias", channels, "channel");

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
  Tensor exactMean =
      usesRunning ? runningMean : meanOver(toDouble(x), otherAxes);
  Tensor mean = exactMean.to(type);
  Tensor centred =
      usesRunning ? x - perChannel(mean) : centre(x, exactMean, perChannel);
  Tensor variance =
      usesRunning ? runningVariance : meanOver(centred * centred, otherAxes);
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

//===----------------------------------------------------------------------===//
// layer_norm
//===----------------------------------------------------------------------===//

LogicalResult LayerNormOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims shape = context.getShape(op.getX());
  int64_t axis = op.getBeginNormAxis();
  if (axis < 0 || axis >= getRank(op.getX()))
    return context.reject("has 'begin_norm_axis' " + Twine(axis) +
                          ", which is out of range for rank " +
                          Twine(shape.size()));
  return inferNormalization(
      op, context, product(ArrayRef(shape).drop_front(axis)),
      "normalized element", Dims(ArrayRef(shape).take_front(axis)));
}

SmallVector<Value> LayerNormOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  auto axes = llvm::to_vector(llvm::seq(getBeginNormAxis(), x.getRank()));
  Tensor mean = reduceMean(toDouble(x), axes);
  Tensor centred = centre(x, mean, [](Tensor statistic) { return statistic; });
  Tensor variance = reduceMean(centred * centred, axes);
  Tensor normalized = centred * (1 / sqrt(variance + getEpsilon()));

  std::vector<Tensor> extents = x.extents();
  ArrayRef<Tensor> kept = ArrayRef(extents).drop_back(axes.size());
  Tensor out = scaleAndShift(*this, normalized, [&](Tensor vector) {
    return axes.size() == 1
               ? vector
               : reshape(vector, ArrayRef(extents).take_back(axes.size()));
  });
  return {out, reshape(mean.to(x.getElementType()), kept),
          reshape(variance, kept)};
}

/// Only a normalization of whole samples is the same in either layout. Its
/// scale and bias must be transposed too, which is free for constants.
bool LayerNormOp::canChangeLayout() {
  auto isAbsentOrConstant = [&](Value vector) {
    return !vector || (matchPattern(vector, m_Constant()) &&
                       !ShapedType::isDynamicShape(
                           getOut().getType().getShape().drop_front()));
  };
  return getBeginNormAxis() == 1 && isAbsentOrConstant(getScale()) &&
         isAbsentOrConstant(getBias());
}

void LayerNormOp::changeLayout(OpBuilder &builder, Layout target) {
  Formula formula(builder, getLoc());
  // The result has not been transposed yet, unlike `x`.
  std::vector<Tensor> sample{formula.integers(1)};
  for (int64_t extent : getOut().getType().getShape().drop_front())
    sample.push_back(formula.integers(extent));
  for (OpOperand &use : (*this)->getOpOperands().drop_front()) {
    Tensor image = reshape(formula(use.get()), sample);
    use.set(reshape(transpose(image, getPermutationTo(target)),
                    formula.integers(image.getType().getNumElements())));
  }
}

//===----------------------------------------------------------------------===//
// group_norm
//===----------------------------------------------------------------------===//

static LogicalResult requireChannels(Value x, ShapeContext &context) {
  if (getRank(x) < 2)
    return context.reject("needs 'x' to have rank 2 or more, not " +
                          Twine(getRank(x)));
  return success();
}

static SmallVector<int64_t> getSpatialAxes(Layout layout, int64_t rank) {
  return llvm::to_vector(
      llvm::seq(getSpatialAxis(layout, 0), getSpatialAxis(layout, rank - 2)));
}

LogicalResult GroupNormOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (failed(requireChannels(op.getX(), context)))
    return failure();
  if (op.getGroups() < 1)
    return context.reject("needs 'groups' to be positive");
  Dims shape = context.getShape(op.getX());
  DimExpr channels =
      shape[getChannelAxis(op.getDataFormat(), getRank(op.getX()))];
  context.requireDivisible(channels, op.getGroups(),
                           "needs 'groups' to divide the channels");
  return inferNormalization(op, context, channels, "channel",
                            {shape[0], op.getGroups()});
}

/// Only the statistics are regrouped, never `x`, so any layout and rank will
/// do.
SmallVector<Value> GroupNormOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  int64_t channelAxis = getChannelAxis(getDataFormat(), x.getRank());
  SmallVector<int64_t> spatial = getSpatialAxes(getDataFormat(), x.getRank());
  Tensor batch = x.extent(0);
  Tensor channels = x.extent(channelAxis);
  Tensor groups = formula.integers(getGroups());
  const Tensor grouped[] = {batch, groups, floorDivide(channels, groups)};

  auto groupMean = [&](Tensor values) {
    return meanOver(reshape(meanOver(values, spatial), grouped), 2);
  };
  auto perChannel = [&](Tensor statistic) {
    Tensor repeated = expand(unsqueeze(statistic, 2), concat(grouped, 0));
    return unsqueeze(reshape(repeated, {batch, channels}), spatial);
  };
  Tensor mean = groupMean(toDouble(x));
  Tensor centred = centre(x, mean, perChannel);
  Tensor variance = groupMean(centred * centred);
  Tensor normalized = centred * perChannel(1 / sqrt(variance + getEpsilon()));
  Tensor out = scaleAndShift(*this, normalized, [&](Tensor vector) {
    return alongAxis(vector, channelAxis, x.getRank());
  });
  return {out, mean.to(x.getElementType()), variance};
}

//===----------------------------------------------------------------------===//
// instance_norm
//===----------------------------------------------------------------------===//

/// Not a property, because stored bytecode has no place for another one.
constexpr StringLiteral kInstanceFormatName = "data_format";

static std::optional<Layout> getInstanceLayout(DictionaryAttr attributes) {
  Attribute format = attributes ? attributes.get(kInstanceFormatName) : nullptr;
  if (!format)
    return Layout::NCHW;
  auto name = dyn_cast<StringAttr>(format);
  return name ? symbolizeLayout(name.getValue()) : std::nullopt;
}

std::optional<Layout> InstanceNormOp::getCurrentLayout() {
  return getInstanceLayout((*this)->getDiscardableAttrDictionary());
}

void InstanceNormOp::changeLayout(OpBuilder &builder, Layout target) {
  (*this)->setDiscardableAttr(kInstanceFormatName,
                              builder.getStringAttr(stringifyEnum(target)));
}

LogicalResult InstanceNormOp::inferShapes(Adaptor op, ShapeContext &context) {
  std::optional<Layout> layout = getInstanceLayout(op.getAttributes());
  if (!layout)
    return context.reject("needs a 'data_format' of NCHW or NHWC");
  if (failed(requireChannels(op.getX(), context)))
    return failure();
  Dims shape = context.getShape(op.getX());
  const DimExpr &channels = shape[getChannelAxis(*layout, getRank(op.getX()))];
  return inferNormalization(op, context, channels, "channel",
                            {shape[0] * channels});
}

SmallVector<Value> InstanceNormOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  Layout layout = getCurrentLayout().value_or(Layout::NCHW);
  int64_t channelAxis = getChannelAxis(layout, x.getRank());
  SmallVector<int64_t> spatial = getSpatialAxes(layout, x.getRank());
  Tensor mean = meanOver(toDouble(x), spatial);
  Tensor centred = centre(
      x, mean, [&](Tensor statistic) { return unsqueeze(statistic, spatial); });
  Tensor variance = meanOver(centred * centred, spatial);
  Tensor inverseDeviation = 1 / sqrt(variance + getEpsilon());
  Tensor out =
      scaleAndShift(*this, centred * unsqueeze(inverseDeviation, spatial),
                    [&](Tensor vector) {
                      return alongAxis(vector, channelAxis, x.getRank());
                    });
  Tensor count = x.extent({0, channelAxis});
  return {out, reshape(mean.to(x.getElementType()), count),
          reshape(inverseDeviation, count)};
}
