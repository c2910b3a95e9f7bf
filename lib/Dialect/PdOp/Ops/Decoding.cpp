//===- Decoding.cpp - Tracing the best sequences back ---------------------===//

#include "PdOp/Dialect/PdOp/Ops/Decoding.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Decoding.cpp.inc"

void pdop::detail::registerDecodingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Decoding.cpp.inc"
      >();
}

LogicalResult ViterbiDecodeOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type =
      context.getElementType({op.getPotentials(), op.getTransitionParams()});
  FailureOr<Dims> shape = context.getShape(op.getPotentials(), 3, "potentials");
  FailureOr<Dims> moves =
      context.getShape(op.getTransitionParams(), 2, "transition_params");
  FailureOr<Dims> lengths = context.getShape(op.getLengths(), 1, "lengths");
  if (failed(type) || failed(shape) || failed(moves) || failed(lengths))
    return failure();
  for (const DimExpr &tags : *moves)
    context.requireEqual(tags, shape->back(),
                         "needs a transition for each pair of tags");
  context.requireEqual(lengths->front(), shape->front(),
                       "needs a length for each sequence");
  context.requireAtLeast((*shape)[1], 1, "has no steps");
  context.requireAtLeast(shape->back(), op.getIncludeBosEosTag() ? 2 : 1,
                         "has too few tags");
  (void)context.addResult(*type, {shape->front()});
  return context.addResult(IntegerType::get(type->getContext(), 64),
                           {shape->front(), context.makeUnknownExtent()});
}

LogicalResult GatherTreeOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (failed(context.getShape(op.getIds(), 3, "ids")))
    return failure();
  context.requireSameShape(op.getIds(), op.getParents(), "'ids' and 'parents'");
  return context.addResultLike(op.getIds());
}
