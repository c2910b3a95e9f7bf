//===- Comparison.cpp - Making and using booleans -------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Comparison.h"

using namespace mlir;
using namespace mlir::pdop;

static LogicalResult inferPredicate(ValueRange operands,
                                    ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(operands);
  if (failed(type))
    return failure();
  return context.addResult(IntegerType::get(type->getContext(), 1),
                           context.broadcastOperands(operands));
}

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Comparison.cpp.inc"

void pdop::detail::registerComparisonOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Comparison.cpp.inc"
      >();
}

LogicalResult LogicalNotOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(IntegerType::get(op.getX().getContext(), 1),
                           context.getShape(op.getX()));
}

LogicalResult WhereOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType({op.getX(), op.getY()});
  if (failed(type))
    return failure();
  return context.addResult(*type, context.broadcastOperands(op.getOperands()));
}

unsigned WhereOp::getNumLayoutOperands() { return 3; }
