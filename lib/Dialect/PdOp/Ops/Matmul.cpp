//===- Matmul.cpp - Matrix products ---------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Matmul.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Matmul.cpp.inc"

void pdop::detail::registerMatmulOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Matmul.cpp.inc"
      >();
}

LogicalResult MatmulOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  if (failed(type))
    return failure();
  Dims x = context.getShape(op.getX());
  Dims y = context.getShape(op.getY());
  if (x.empty() || y.empty())
    return context.reject("cannot multiply a scalar");

  // Put the contracted dimension last in both.
  if (x.size() > 1 && op.getTransposeX())
    std::swap(x.back(), x[x.size() - 2]);
  if (y.size() > 1 && !op.getTransposeY())
    std::swap(y.back(), y[y.size() - 2]);
  context.requireEqual(x.back(), y.back(), "has different inner dimensions");

  Dims shape = context.broadcastOperands(op.getOperands(), /*ignored=*/2);
  for (const Dims &operand : {x, y})
    if (operand.size() > 1)
      shape.push_back(operand[operand.size() - 2]);
  return context.addResult(*type, shape);
}

std::optional<ChannelAxes> MatmulOp::getOutputChannelAxes() {
  int64_t rank = getRank(getY());
  if (rank < 2)
    return std::nullopt;
  return ChannelAxes{rank - (getTransposeY() ? 2 : 1), getType().getRank() - 1};
}
