//===- Interpolation.cpp - Resizing ---------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Interpolation.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Window.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Interpolation.cpp.inc"

void pdop::detail::registerInterpolationOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Interpolation.cpp.inc"
      >();
}

static SmallVector<double, 2> getResizeFactors(NearestInterpOp::Adaptor op) {
  SmallVector<double, 2> factors;
  if (!op.getSizeTensor().empty())
    return factors;
  if (op.getScaleTensor())
    factors =
        getConstantFloats(op.getScaleTensor()).value_or(SmallVector<double>());
  else if (ArrayAttr list = op.getScaleAttr())
    for (FloatAttr factor : list.getAsRange<FloatAttr>())
      factors.push_back(factor.getValueAsDouble());
  if (factors.size() == 1)
    factors.push_back(factors.front());
  return factors;
}

SmallVector<double, 2> NearestInterpOp::getFactors() {
  return getResizeFactors(*this);
}

LogicalResult NearestInterpOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> input = context.getShape(op.getX(), 4, "x");
  if (failed(input))
    return failure();
  if (op.getScaleTensor() && !getConstantFloats(op.getScaleTensor()))
    return context.reject("needs 'scale_tensor' to be a constant list");
  SmallVector<double, 2> factors = getResizeFactors(op);
  if (factors.size() > 2 || !llvm::all_of(factors, [](double factor) {
        return factor > 0 && factor < 0x1p20;
      }))
    return context.reject("needs one or two positive scales below 2^20");

  Layout layout = op.getDataFormat();
  auto getInputSize = [&](int64_t i) {
    return (*input)[getSpatialAxis(layout, i)];
  };
  SmallVector<Value> lists = op.getSizeTensor();
  if (lists.empty() && op.getOutSize())
    lists.push_back(op.getOutSize());
  Dims sizes;
  for (Value list : lists) {
    FailureOr<Dims> items = context.getIntegers(list, "out_size");
    if (failed(items))
      return failure();
    sizes.append(*items);
  }
  if (lists.empty() && factors.empty())
    sizes = {op.getOutH(), op.getOutW()};
  else if (lists.empty())
    sizes = {scale(getInputSize(0), factors[0]),
             scale(getInputSize(1), factors[1])};
  if (sizes.size() != 2)
    return context.reject("needs a height and a width");

  for (int64_t i = 0; i < 2; ++i) {
    context.requireAtLeast(getInputSize(i), 1, "has an empty input");
    context.requireAtLeast(sizes[i], 1, "has an empty output");
  }
  return context.addResult(getElementTypeOrSelf(op.getX()),
                           getImageShape(layout, (*input)[0],
                                         (*input)[getChannelAxis(layout, 4)],
                                         sizes[0], sizes[1]));
}
