//===- Proposals.cpp - The stages of a region proposal network ------------===//

#include "PdOp/Dialect/PdOp/Ops/Proposals.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Proposals.cpp.inc"

void pdop::detail::registerProposalsOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Proposals.cpp.inc"
      >();
}

static Type getCountType(Value any) {
  return IntegerType::get(any.getContext(), 32);
}

/// The number of boxes in a list.
static FailureOr<DimExpr> countBoxes(Value boxes, StringRef name,
                                     ShapeContext &context) {
  FailureOr<Dims> shape = context.getShape(boxes, 2, name);
  if (failed(shape))
    return failure();
  context.requireEqual(shape->back(), 4, "needs 4 coordinates for each box");
  return shape->front();
}

LogicalResult GenerateProposalsOp::inferShapes(Adaptor op,
                                               ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  FailureOr<Dims> scores = context.getShape(op.getScores(), 4, "scores");
  FailureOr<Dims> deltas =
      context.getShape(op.getBboxDeltas(), 4, "bbox_deltas");
  FailureOr<Dims> sizes = context.getShape(op.getImShape(), 2, "im_shape");
  if (failed(type) || failed(scores) || failed(deltas) || failed(sizes))
    return failure();
  for (size_t axis = 0; axis < 4; ++axis)
    context.requireEqual((*deltas)[axis], (*scores)[axis] * (axis == 1 ? 4 : 1),
                         "needs four deltas for each score");
  DimExpr anchors = product(ArrayRef(*scores).drop_front());
  for (Value list : {op.getAnchors(), op.getVariances()})
    context.requireEqual(product(context.getShape(list)), anchors * 4,
                         "needs an anchor and its variances for each score");
  constexpr const char *kProblem = "needs a height and a width for each image";
  context.requireEqual(sizes->front(), scores->front(), kProblem);
  context.requireAtLeast(sizes->back(), 2, kProblem);

  DimExpr proposals = context.makeUnknownExtent();
  (void)context.addResult(*type, {proposals, DimExpr(4)});
  (void)context.addResult(*type, {proposals, DimExpr(1)});
  return context.addResult(getCountType(op.getScores()), {scores->front()});
}

LogicalResult DistributeFpnProposalsOp::inferShapes(Adaptor op,
                                                    ShapeContext &context) {
  constexpr int64_t kHighestLevel = 32;
  FailureOr<DimExpr> boxes = countBoxes(op.getFpnRois(), "fpn_rois", context);
  FailureOr<Dims> images = context.getShape(op.getRoisNum(), 1, "rois_num");
  if (failed(boxes) || failed(images))
    return failure();
  if (op.getMinLevel() < 0 || op.getMinLevel() > op.getMaxLevel() ||
      op.getMaxLevel() > kHighestLevel)
    return context.reject("needs levels that ascend, from 0 to 32");
  auto levels = llvm::seq_inclusive(op.getMinLevel(), op.getMaxLevel());
  Type count = getCountType(op.getFpnRois());
  for ([[maybe_unused]] int64_t level : levels)
    (void)context.addResult(getElementTypeOrSelf(op.getFpnRois()),
                            {context.makeUnknownExtent(), DimExpr(4)});
  for ([[maybe_unused]] int64_t level : levels)
    (void)context.addResult(count, *images);
  return context.addResult(count, {*boxes, DimExpr(1)});
}

LogicalResult CollectFpnProposalsOp::inferShapes(Adaptor op,
                                                 ShapeContext &context) {
  ValueRange operands = op.getOperands();
  if (operands.empty() || operands.size() % 3 != 0 || op.getPostNmsTopn() < 0)
    return context.reject("needs boxes, scores and counts for each level, and "
                          "a 'post_nms_topn' that is not negative");
  FailureOr<Type> type =
      context.getElementType(operands.drop_back(operands.size() / 3));
  Value firstCounts = op.getMultiLevelRoisNum().front();
  FailureOr<Dims> images = context.getShape(firstCounts, 1, "rois_num");
  if (failed(type) || failed(images))
    return failure();
  DimExpr total = 0;
  for (auto [rois, scores, counts] :
       llvm::zip_equal(op.getMultiLevelRois(), op.getMultiLevelScores(),
                       op.getMultiLevelRoisNum())) {
    FailureOr<DimExpr> boxes = countBoxes(rois, "rois", context);
    if (failed(boxes))
      return failure();
    context.requireEqual(product(context.getShape(scores)), *boxes,
                         "needs a score for each box");
    context.requireSameShape(counts, firstCounts, "the counts of all levels");
    total += *boxes;
  }
  (void)context.addResult(*type, {min(total, op.getPostNmsTopn()), DimExpr(4)});
  return context.addResult(getCountType(firstCounts), *images);
}
