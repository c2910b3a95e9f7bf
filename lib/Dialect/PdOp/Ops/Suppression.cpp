//===- Suppression.cpp - Dropping boxes that overlap better ones ----------===//

#include "PdOp/Dialect/PdOp/Ops/Suppression.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Suppression.cpp.inc"

void pdop::detail::registerSuppressionOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Suppression.cpp.inc"
      >();
}

constexpr const char *kNeedsFourCoordinates =
    "needs 4 coordinates for each box";

LogicalResult NmsOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> boxes = context.getShape(op.getX(), 2, "x");
  if (failed(boxes))
    return failure();
  context.requireEqual(boxes->back(), 4, kNeedsFourCoordinates);
  return context.addResult(IntegerType::get(op.getX().getContext(), 64),
                           {context.makeUnknownExtent()});
}

/// `boxCounts` is given if each class has boxes of its own.
static LogicalResult addDetections(ShapeContext &context, Value bboxes,
                                   Value scores, bool allowsPolygons,
                                   Value boxCounts = nullptr) {
  FailureOr<Type> type = context.getElementType({bboxes, scores});
  FailureOr<Dims> boxes = context.getShape(bboxes, 3, "bboxes");
  FailureOr<Dims> scored =
      context.getShape(scores, boxCounts ? 2 : 3, "scores");
  if (failed(type) || failed(boxes) || failed(scored))
    return failure();
  int64_t coordinates = boxes->back().getConstant().value_or(4);
  if (!allowsPolygons || !llvm::is_contained({8, 16, 24, 32}, coordinates))
    coordinates = 4;
  context.requireEqual(boxes->back(), coordinates, kNeedsFourCoordinates);
  constexpr const char *kProblem = "needs 'scores' to match 'bboxes'";
  context.requireEqual((*boxes)[0], scored->front(), kProblem);
  context.requireEqual((*boxes)[1], scored->back(), kProblem);

  DimExpr images =
      boxCounts ? product(context.getShape(boxCounts)) : boxes->front();
  DimExpr detections = context.makeUnknownExtent();
  Type i32 = IntegerType::get(bboxes.getContext(), 32);
  (void)context.addResult(*type, {detections, DimExpr(2 + coordinates)});
  (void)context.addResult(i32, {detections, DimExpr(1)});
  return context.addResult(i32, {images});
}

LogicalResult MulticlassNms3Op::inferShapes(Adaptor op, ShapeContext &context) {
  bool hasBoxesPerClass = getRank(op.getScores()) == 2;
  if (hasBoxesPerClass && !op.getRoisNum())
    return context.reject("needs 'rois_num' with 'scores' of rank 2");
  return addDetections(context, op.getBboxes(), op.getScores(),
                       /*allowsPolygons=*/true,
                       hasBoxesPerClass ? op.getRoisNum() : Value());
}

LogicalResult MatrixNmsOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addDetections(context, op.getBboxes(), op.getScores(),
                       /*allowsPolygons=*/false);
}
