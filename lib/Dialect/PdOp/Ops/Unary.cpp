//===- Unary.cpp - Elementwise ops on one tensor --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Unary.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dims/SizeLimits.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

static LogicalResult inferPromoted(Value x, ShapeContext &context) {
  Type type = getElementTypeOrSelf(x);
  return context.addResult(
      isa<FloatType>(type) ? type : Float32Type::get(x.getContext()),
      context.getShape(x));
}

static LogicalResult inferCopy(Value x, ShapeContext &context) {
  return context.addResult(getElementTypeOrSelf(x), context.getShape(x),
                           context.getContents(x));
}

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Unary.cpp.inc"

void pdop::detail::registerUnaryOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Unary.cpp.inc"
      >();
}

OpFoldResult SqrtOp::fold(FoldAdaptor op) {
  return foldFloats(op.getX(), op.getX(), getType(),
                    [](double x, double) { return std::sqrt(x); });
}

SmallVector<Value> ReciprocalOp::decompose(Formula &formula) {
  return {1 / formula(getX())};
}

SmallVector<Value> SquareOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  return {x * x};
}

SmallVector<Value> RsqrtOp::decompose(Formula &formula) {
  return {(1 / sqrt(formula(getX()).widened())).to(getType().getElementType())};
}

SmallVector<Value> PowOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  return {pow(x, getY()).to(getType().getElementType())};
}

/// Unlike `exp(x) - 1`, this product is accurate near 0.
SmallVector<Value> Expm1Op::decompose(Formula &formula) {
  Type type = getType().getElementType();
  Tensor x = formula(getX()).to(type).widened();
  Tensor half = tanh(x * 0.5);
  return {(half * (exp(x) + 1)).to(type)};
}

SmallVector<Value> LogitOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  if (getEps() != 0) {
    Tensor eps = x.scalar(getEps());
    x = maximum(x, eps);
    x = minimum(x, 1 - eps);
  }
  return {log(x / (1 - x)).to(getType().getElementType())};
}

SmallVector<Value> StanhOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  return {(tanh(x * getScaleA()) * getScaleB()).to(getType().getElementType())};
}

SmallVector<Value> RoundOp::decompose(Formula &formula) {
  Type type = getType().getElementType();
  Tensor x = formula(getX());
  if (getDecimals() == 0 || !isa<FloatType>(type))
    return {formula.create<RintOp>(x)};
  // Positive powers of ten are exact, and negative ones are not.
  double unit = std::pow(10.0, std::abs(static_cast<double>(getDecimals())));
  x = x.widened();
  if (getDecimals() > 0)
    return {(formula.create<RintOp>(x * unit) / unit).to(type)};
  return {(formula.create<RintOp>(x / unit) * unit).to(type)};
}

SmallVector<Value> SignOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  Tensor unlessNegative = where(x > 0, 1, abs(x));
  if (x.getElementType().isUnsignedInteger())
    return {unlessNegative};
  return {where(x < 0, -1, unlessNegative)};
}

static void requireOneElement(ShapeContext &context, Value tensor,
                              StringRef name) {
  context.requireEqual(product(context.getShape(tensor)), 1,
                       "needs one element in '" + name + "'");
}

//===----------------------------------------------------------------------===//
// cast
//===----------------------------------------------------------------------===//

LogicalResult CastOp::inferShapes(Adaptor op, ShapeContext &context) {
  // Narrowing could change an element that is not known to be small.
  Value x = op.getX();
  bool isExact = op.getDtype() == getElementTypeOrSelf(x) ||
                 op.getDtype().isSignlessInteger(64);
  return context.addResult(op.getDtype(), context.getShape(x),
                           isExact ? context.getContents(x)
                                   : context.getTable().getKnownContents(x));
}

OpFoldResult CastOp::fold(FoldAdaptor op) {
  if (getX().getType() == getType())
    return getX();
  if (!getType().hasStaticShape())
    return {};
  if (auto splat = dyn_cast_if_present<SplatElementsAttr>(op.getX())) {
    if (isa<FloatType>(splat.getElementType()))
      return makeSplat(getType(),
                       splat.getSplatValue<APFloat>().convertToDouble());
    if (splat.getElementType().isInteger(64) && isa<FloatType>(getDtype())) {
      auto integer = splat.getSplatValue<int64_t>();
      return makeSplat(getType(), getDtype().isF64()
                                      ? static_cast<double>(integer)
                                      : static_cast<float>(integer));
    }
  }
  // Quantised weights are too many to interpret.
  if (std::optional<ConstantData> data = ConstantData::get(op.getX());
      data && !data->isSplat &&
      data->type.getElementType().isSignlessInteger(8) && getDtype().isF32())
    return makeConstant(getType(), [&](char *bytes) {
      llvm::transform(data->bytes, reinterpret_cast<float *>(bytes),
                      [](char byte) { return static_cast<int8_t>(byte); });
    });
  return foldFloats(op.getX(), op.getX(), getType(),
                    [](double x, double) { return x; });
}

//===----------------------------------------------------------------------===//
// scale
//===----------------------------------------------------------------------===//

LogicalResult ScaleOp::inferShapes(Adaptor op, ShapeContext &context) {
  requireOneElement(context, op.getScale(), "scale");
  std::optional<SmallVector<double>> factor = getConstantFloats(op.getScale());
  std::optional<Dims> contents = context.getContents(op.getX());
  auto isModest = [](double number) { return std::abs(number) < 0x1p31; };
  if (context.hasFailed() || !contents || !factor ||
      !isModest(factor->front()) || !isModest(op.getBias()))
    return context.addResultLike(op.getX());

  auto times = static_cast<int64_t>(factor->front());
  auto plus = static_cast<int64_t>(op.getBias());
  for (DimExpr &item : *contents) {
    DimExpr partial = op.getBiasAfterScale() ? item * times : item + plus;
    item = op.getBiasAfterScale() ? partial + plus : partial * times;
    if (mayHaveSaturated(partial) || mayHaveSaturated(item))
      return context.addResultLike(op.getX());
  }
  return context.addResult(getElementTypeOrSelf(op.getX()),
                           context.getShape(op.getX()), contents);
}

SmallVector<Value> ScaleOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  Tensor factor = toScalar(formula(getScale())).to(x.getElementType());
  double bias = getBias();
  if (bias == 0)
    x = x * factor;
  else
    x = getBiasAfterScale() ? x * factor + bias : (x + bias) * factor;
  return {x.to(getType().getElementType())};
}

//===----------------------------------------------------------------------===//
// clip
//===----------------------------------------------------------------------===//

LogicalResult ClipOp::inferShapes(Adaptor op, ShapeContext &context) {
  requireOneElement(context, op.getMin(), "min");
  requireOneElement(context, op.getMax(), "max");
  std::optional<SmallVector<double>> low = getConstantFloats(op.getMin());
  std::optional<SmallVector<double>> high = getConstantFloats(op.getMax());
  if (!context.hasFailed() && low && high && low->front() > high->front())
    return context.reject("needs 'min' to be at most 'max'");
  return context.addResultLike(op.getX());
}

SmallVector<Value> ClipOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  Tensor low = toScalar(formula(getMin())).to(x.getElementType());
  Tensor high = toScalar(formula(getMax())).to(x.getElementType());
  return {minimum(maximum(x, low), high)};
}

//===----------------------------------------------------------------------===//
// dropout
//===----------------------------------------------------------------------===//

LogicalResult DropoutOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (!op.getIsTest())
    return context.reject("is in training mode, which is not supported; call "
                          "eval() on the model before exporting it");
  requireOneElement(context, op.getP(), "p");
  (void)context.addResultLike(op.getX());
  return context.addResult(
      IntegerType::get(op.getX().getContext(), 8, IntegerType::Unsigned),
      context.getShape(op.getX()));
}

unsigned DropoutOp::getNumLayoutResults() { return 2; }

LogicalResult DropoutOp::canonicalize(DropoutOp op, PatternRewriter &rewriter) {
  if (!op.isIdentity() || op.getOut().use_empty() ||
      op.getOut().getType() != op.getX().getType())
    return failure();
  rewriter.replaceAllUsesWith(op.getOut(), op.getX());
  return success();
}

SmallVector<Value> DropoutOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  Tensor mask = formula.scalar(1, getElementTypeOrSelf(getMask()));
  if (x.getRank() > 0)
    mask = expand(mask, concat(x.extents(), 0));
  if (isIdentity())
    return {x, mask};
  Tensor wide = x.widened();
  Tensor p = toScalar(formula(getP())).to(wide.getElementType());
  return {(wide * (1 - p)).to(x.getElementType()), mask};
}
