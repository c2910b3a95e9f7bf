//===- Selection.cpp - Ops whose data decides their size ------------------===//

#include "PdOp/Dialect/PdOp/Ops/Selection.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Selection.cpp.inc"

void pdop::detail::registerSelectionOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Selection.cpp.inc"
      >();
}

LogicalResult NonzeroOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t rank = getRank(op.getCondition());
  if (rank == 0)
    return context.reject("needs a tensor of at least rank 1");
  return context.addResult(IntegerType::get(op.getCondition().getContext(), 64),
                           {context.makeUnknownExtent(), DimExpr(rank)});
}

LogicalResult MaskedSelectOp::inferShapes(Adaptor op, ShapeContext &context) {
  context.broadcastOperands(op.getOperands());
  return context.addResult(getElementTypeOrSelf(op.getX()),
                           {context.makeUnknownExtent()});
}

/// `returnsIndex` is empty for an op that has no such result.
template <typename Adaptor>
static LogicalResult inferDistinct(Adaptor op, ShapeContext &context,
                                   std::optional<bool> returnsIndex) {
  SmallVector<int64_t> axes = op.getAxis();
  if (axes.size() > 1)
    return context.reject("needs at most one item in 'axis'");
  Dims shape = context.getShape(op.getX());
  if (axes.empty())
    shape = {product(shape)};
  FailureOr<int64_t> axis = context.getAxis(axes.empty() ? 0 : axes.front(),
                                            static_cast<int64_t>(shape.size()));
  if (failed(axis))
    return failure();

  DimExpr distinct = context.makeUnknownExtent();
  DimExpr total = std::exchange(shape[*axis], distinct);
  auto addList = [&](bool isWanted, const DimExpr &length) {
    return context.addResult(op.getDtype(), {isWanted ? length : DimExpr(0)});
  };
  (void)context.addResult(getElementTypeOrSelf(op.getX()), shape);
  if (returnsIndex)
    (void)addList(*returnsIndex, distinct);
  (void)addList(op.getReturnInverse(), total);
  return addList(op.getReturnCounts(), distinct);
}

LogicalResult UniqueOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (!op.getIsSorted())
    return context.reject("is supported only with 'is_sorted'");
  return inferDistinct(op, context, op.getReturnIndex());
}

LogicalResult UniqueConsecutiveOp::inferShapes(Adaptor op,
                                               ShapeContext &context) {
  return inferDistinct(op, context, std::nullopt);
}
