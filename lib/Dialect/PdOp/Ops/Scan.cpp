//===- Scan.cpp - Running totals along an axis ----------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Scan.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Scan.cpp.inc"

void pdop::detail::registerScanOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Scan.cpp.inc"
      >();
}

static LogicalResult addScanned(ShapeContext &context, Value x, int64_t axis,
                                bool flatten = false) {
  Dims shape = context.getShape(x);
  if (flatten)
    shape = {product(shape)};
  else if (failed(context.getAxis(axis, std::max<int64_t>(getRank(x), 1))))
    return failure();
  return context.addResult(getElementTypeOrSelf(x), shape);
}

LogicalResult CumsumOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<int64_t> axis = context.getConstant(op.getAxis(), "axis");
  if (failed(axis))
    return failure();
  return addScanned(context, op.getX(), *axis, op.getFlatten());
}

LogicalResult CumprodOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addScanned(context, op.getX(), op.getDim());
}

LogicalResult LogcumsumexpOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addScanned(context, op.getX(), op.getAxis(), op.getFlatten());
}

template <typename Adaptor>
static LogicalResult inferRunningExtremum(Adaptor op, ShapeContext &context) {
  if (failed(addScanned(context, op.getX(), op.getAxis())))
    return failure();
  return context.addResult(op.getDtype(), context.getShape(op.getX()));
}

LogicalResult CummaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferRunningExtremum(op, context);
}

LogicalResult CumminOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferRunningExtremum(op, context);
}
