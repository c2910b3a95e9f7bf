//===- Quantization.cpp - Rounding to a few bits, and back ----------------===//

#include "PdOp/Dialect/PdOp/Ops/Quantization.h"

#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {
/// The integers that numbers are rounded to.
struct Steps {
  template <typename Op>
  static Steps of(Op op) {
    return {std::exp2(static_cast<double>(op.getBitLength()) - 1) - 1,
            op.getRoundType()};
  }

  LogicalResult verify(ShapeContext &context) const {
    // With these two, Paddle rounds to floats of 8 bits.
    if (greatest < 1 || greatest > 0x1p31 || greatest == 448 ||
        greatest == 57344)
      return context.reject("needs integers of 2 to 32 bits");
    if (roundType != 0 && roundType != 1)
      return context.reject("needs a 'round_type' of 0 or 1");
    return success();
  }

  double greatest;
  int64_t roundType;
};
} // namespace

constexpr const char *kIsTraining =
    "is in training mode, which is not supported; call eval() on the model "
    "before exporting it";

static Tensor roundHalfAway(Tensor x) {
  Tensor whole = floor(abs(x));
  Tensor magnitude = where(abs(x) - whole >= 0.5, whole + 1, whole);
  return x.getFormula().create<CopySignOp>(magnitude, x);
}

/// Follows Paddle's order of operations, since one rounding may decide a step.
static Tensor quantize(Tensor input, Tensor scale, Steps steps, bool goesBack) {
  Tensor x = input.widened();
  scale = scale.widened();
  Tensor factor =
      steps.greatest * (1 / where(scale <= 1e-30, scale + 1e-6, scale));
  Tensor y = steps.roundType == 0
                 ? factor * x
                 : roundHalfAway(factor * minimum(maximum(x, -scale), scale));
  // This changes nothing in the second case, but shows the code generator that
  // the numbers are whole and small.
  y = minimum(maximum(rint(y), -steps.greatest - 1), steps.greatest);
  return (goesBack ? y * scale / steps.greatest : y).to(input.getElementType());
}

static LogicalResult addTrainingResults(int count, Type type,
                                        ShapeContext &context) {
  while (count-- > 0)
    (void)context.addResult(type, {0});
  return failure(context.hasFailed());
}

static LogicalResult inferMeasured(Value x, Steps steps, int64_t axis,
                                   ShapeContext &context) {
  if (failed(steps.verify(context)) ||
      (axis >= 0 && failed(context.getAxis(axis, getRank(x)))))
    return failure();
  (void)context.addResultLike(x);
  return context.addResult(getElementTypeOrSelf(x),
                           {axis < 0 ? 1 : context.getShape(x)[axis]});
}

static SmallVector<Value> quantizeMeasured(Tensor x, Steps steps, int64_t axis,
                                           bool goesBack) {
  auto others = llvm::to_vector(llvm::seq<int64_t>(x.getRank()));
  llvm::erase(others, axis);
  Tensor scales = others.empty() ? abs(x) : reduceMax(abs(x), others);
  return {quantize(x, scales, steps, goesBack),
          x.getFormula().create<FlattenOp>(scales)};
}

template <typename Adaptor>
static LogicalResult inferTrained(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType({op.getX(), op.getInScale()});
  if (failed(type) || failed(Steps::of(op).verify(context)))
    return failure();
  if (!op.getIsTest())
    return context.reject(kIsTraining);
  context.requireEqual(product(context.getShape(op.getInScale())), 1,
                       "needs one element in 'in_scale'");
  (void)context.addResultLike(op.getX());
  (void)context.addResultLike(op.getInScale());
  return addTrainingResults(2, *type, context);
}

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Quantization.cpp.inc"

void pdop::detail::registerQuantizationOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Quantization.cpp.inc"
      >();
}

/// The greatest integer of `quantize_linear` or `dequantize_linear`.
template <typename Op>
static Steps getLinearSteps(Op op) {
  Steps steps = Steps::of(op);
  if (std::optional<int64_t> greatest = op.getQmax())
    steps.greatest = static_cast<double>(*greatest);
  return steps;
}

template <typename Adaptor>
static LogicalResult inferLinear(Adaptor op, Type type, ShapeContext &context) {
  if (failed(getLinearSteps(op).verify(context)))
    return failure();
  Dims shape = context.getShape(op.getX());
  DimExpr scales = 1;
  if (op.getQuantAxis() >= 0) {
    if (failed(context.getAxis(op.getQuantAxis(), getRank(op.getX()))))
      return failure();
    scales = shape[op.getQuantAxis()];
  }
  context.requireEqual(
      product(context.getShape(op.getScale())), scales,
      "needs one scale, or one for each index of 'quant_axis'");
  (void)context.addResult(type, shape);
  return addTrainingResults(3, type, context);
}

/// The scales, laid out to broadcast against `x`.
template <typename Op>
static Tensor getLinearScales(Op op, Formula &formula) {
  Tensor scales = formula(op.getScale());
  if (op.getQuantAxis() < 0)
    return toScalar(scales);
  return alongAxis(formula.create<FlattenOp>(scales), op.getQuantAxis(),
                   getRank(op.getX()));
}

LogicalResult QuantizeLinearOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType({op.getX(), op.getScale()});
  if (failed(type))
    return failure();
  if (!op.getIsTest() && !op.getOnlyObserver())
    return context.reject(kIsTraining);
  return inferLinear(op, *type, context);
}

SmallVector<Value> QuantizeLinearOp::decompose(Formula &formula) {
  Tensor y = formula(getX());
  if (!getOnlyObserver())
    y = quantize(y, getLinearScales(*this, formula), getLinearSteps(*this),
                 /*goesBack=*/false);
  return {y, nullptr, nullptr, nullptr};
}

LogicalResult DequantizeLinearOp::inferShapes(Adaptor op,
                                              ShapeContext &context) {
  return inferLinear(op, getElementTypeOrSelf(op.getScale()), context);
}

SmallVector<Value> DequantizeLinearOp::decompose(Formula &formula) {
  Type type = getElementTypeOrSelf(getY());
  Tensor y = formula(getX()).to(type);
  if (!getOnlyObserver())
    y = y.widened() * getLinearScales(*this, formula).widened() /
        getLinearSteps(*this).greatest;
  return {y.to(type), nullptr, nullptr, nullptr};
}

std::optional<Dequantized> Dequantized::split(Value value, Formula &formula) {
  using Result = std::optional<Dequantized>;
  auto describe = [&](Tensor counts, Tensor scale, Steps steps,
                      int64_t axis) -> Result {
    if (steps.greatest > std::numeric_limits<int8_t>::max())
      return std::nullopt;
    if (axis < 0)
      return {{counts, toScalar(scale) / steps.greatest, std::nullopt}};
    return {{counts, formula.create<FlattenOp>(scale) / steps.greatest, axis}};
  };
  auto splitMeasured = [&](auto op, int64_t axis) {
    SmallVector<Value> parts = quantizeMeasured(
        formula(op.getX()), Steps::of(op), axis, /*goesBack=*/false);
    return describe(formula(parts[0]), formula(parts[1]), Steps::of(op), axis);
  };

  auto result = dyn_cast<OpResult>(value);
  Type type = getElementTypeOrSelf(value);
  if (!result || result.getResultNumber() != 0 || !type.isF32())
    return std::nullopt;
  return TypeSwitch<Operation *, Result>(result.getOwner())
      .Case([&](DequantizeLinearOp op) -> Result {
        if (op.getOnlyObserver())
          return std::nullopt;
        return describe(formula(op.getX()).to(type), formula(op.getScale()),
                        getLinearSteps(op), op.getQuantAxis());
      })
      .Case([&](FakeQuantizeDequantizeMovingAverageAbsMaxOp op) {
        Tensor scale = toScalar(formula(op.getInScale()));
        return describe(quantize(formula(op.getX()), scale, Steps::of(op),
                                 /*goesBack=*/false),
                        scale, Steps::of(op), -1);
      })
      .Case([&](FakeQuantizeDequantizeAbsMaxOp op) {
        return splitMeasured(op, -1);
      })
      .Case([&](FakeChannelWiseQuantizeDequantizeAbsMaxOp op) {
        return splitMeasured(op, op.getQuantAxis());
      })
      .Default(Result());
}
