//===- Creation.cpp - Ops that make tensors -------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Creation.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Creation.cpp.inc"

void pdop::detail::registerCreationOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Creation.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// constant, parameter
//===----------------------------------------------------------------------===//

/// A resource without data is allowed, so that IR can be kept without weights.
static LogicalResult verifyLiteral(Operation *op, ElementsAttr value) {
  if (!isa<DenseElementsAttr, DenseResourceElementsAttr>(value))
    return op->emitOpError("needs a dense value or a resource");
  auto resource = dyn_cast<DenseResourceElementsAttr>(value);
  if (resource && resource.getRawHandle().getBlob() &&
      !ConstantData::get(value))
    return op->emitOpError("has a resource that does not hold a ")
           << value.getType();
  return success();
}

LogicalResult ConstantOp::verify() { return verifyLiteral(*this, getValue()); }
LogicalResult ParameterOp::verify() { return verifyLiteral(*this, getValue()); }

LogicalResult ConstantOp::inferSymbolicShapes(ShapeContext &context) {
  return context.addResultLike(getOut());
}

LogicalResult ParameterOp::inferSymbolicShapes(ShapeContext &context) {
  return context.addResultLike(getOut());
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }
OpFoldResult ParameterOp::fold(FoldAdaptor) { return getValue(); }

//===----------------------------------------------------------------------===//
// full, full_int_array, full_with_tensor
//===----------------------------------------------------------------------===//

LogicalResult FullOp::inferShapes(Adaptor op, ShapeContext &context) {
  SmallVector<int64_t> shape = op.getShape();
  return context.addResult(op.getDtype(), Dims(shape.begin(), shape.end()));
}

OpFoldResult FullOp::fold(FoldAdaptor) {
  return makeSplat(getType(), getValue());
}

LogicalResult FullIntArrayOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(op.getDtype(),
                           {static_cast<int64_t>(op.getValueAttr().size())});
}

OpFoldResult FullIntArrayOp::fold(FoldAdaptor) {
  SmallVector<APInt> values;
  for (int64_t value : getValue())
    values.push_back(
        APInt(64, value).trunc(getDtype().getIntOrFloatBitWidth()));
  return DenseElementsAttr::get(getType(), values);
}

LogicalResult FullWithTensorOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = context.getIntegers(op.getShape(), "shape");
  if (failed(shape))
    return failure();
  context.requireEqual(product(context.getShape(op.getValue())), 1,
                       "needs one element in 'value'");
  for (const DimExpr &extent : *shape)
    context.requireAtLeast(extent, 0, "has a negative extent");
  return context.addResult(op.getDtype(), *shape);
}

SmallVector<Value> FullWithTensorOp::decompose(Formula &formula) {
  Tensor value = toScalar(formula(getValue())).to(getDtype());
  return {expand(value, formula(getShape()))};
}

//===----------------------------------------------------------------------===//
// shape64
//===----------------------------------------------------------------------===//

LogicalResult Shape64Op::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(IntegerType::get(op.getInput().getContext(), 64),
                           {getRank(op.getInput())},
                           context.getShape(op.getInput()));
}

OpFoldResult Shape64Op::fold(FoldAdaptor) {
  RankedTensorType input = getInput().getType();
  if (!input.hasStaticShape() || !getType().hasStaticShape())
    return {};
  return DenseElementsAttr::get(getType(), input.getShape());
}
