//===- Structure.cpp - Ops that the compiler adds -------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Structure.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Structure.cpp.inc"

void pdop::detail::registerStructureOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Structure.cpp.inc"
      >();
}

LogicalResult FusedOp::inferSymbolicShapes(ShapeContext &context) {
  auto yield = dyn_cast<YieldOp>(getBody()->back());
  if (!yield || yield.getValues().getTypes() != (*this)->getResultTypes())
    return context.reject("must yield a value of its result type");
  return context.addResultLike(yield.getValues().front());
}

void FusedOp::inlineBody() {
  Operation *yield = getBody()->getTerminator();
  getOut().replaceAllUsesWith(yield->getOperand(0));
  yield->erase();
  (*this)->getBlock()->getOperations().splice((*this)->getIterator(),
                                              getBody()->getOperations());
  erase();
}

LogicalResult StretchOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims shape;
  for (Value size : op.getSizes())
    shape.push_back(context.getTable().getIndex(size));
  if (failed(
          context.getShape(op.getX(), static_cast<int64_t>(shape.size()), "x")))
    return failure();
  context.expandOperand(op.getX(), shape);
  return context.addResult(getElementTypeOrSelf(op.getX()), shape);
}

LogicalResult BindShapeOp::verify() {
  auto count = static_cast<int64_t>(getSizes().size());
  if (count != getX().getType().getNumDynamicDims())
    return emitOpError("needs a size for each dynamic extent");
  return success();
}
