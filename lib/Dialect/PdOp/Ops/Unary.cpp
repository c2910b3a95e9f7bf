//===- Unary.cpp - Elementwise ops on one tensor --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Unary.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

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

//===----------------------------------------------------------------------===//
// cast
//===----------------------------------------------------------------------===//

LogicalResult CastOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(op.getDtype(), context.getShape(op.getX()),
                           context.getTable().getKnownContents(op.getX()));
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
    if (splat.getElementType().isInteger(64) && isa<FloatType>(getDtype()))
      return makeSplat(getType(),
                       static_cast<double>(splat.getSplatValue<int64_t>()));
  }
  return foldFloats(op.getX(), op.getX(), getType(),
                    [](double x, double) { return x; });
}

//===----------------------------------------------------------------------===//
// scale
//===----------------------------------------------------------------------===//

LogicalResult ScaleOp::inferShapes(Adaptor op, ShapeContext &context) {
  context.requireEqual(product(context.getShape(op.getScale())), 1,
                       "needs one element in 'scale'");
  std::optional<SmallVector<double>> factor = getConstantFloats(op.getScale());
  std::optional<Dims> contents = context.getContents(op.getX());
  auto isModest = [](double number) { return std::abs(number) < 0x1p31; };
  if (context.hasFailed() || !contents || !factor ||
      !isModest(factor->front()) || !isModest(op.getBias()))
    return context.addResultLike(op.getX());

  auto times = static_cast<int64_t>(factor->front());
  auto plus = static_cast<int64_t>(op.getBias());
  for (DimExpr &item : *contents)
    item = op.getBiasAfterScale() ? item * times + plus : (item + plus) * times;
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
