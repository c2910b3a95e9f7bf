//===- Framing.cpp - Signals and their overlapping frames -----------------===//

#include "PdOp/Dialect/PdOp/Ops/Framing.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Framing.cpp.inc"

void pdop::detail::registerFramingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Framing.cpp.inc"
      >();
}

/// The shape of `x`, with the signal's axis last.
template <typename Adaptor>
static FailureOr<Dims> getShapeToSignal(Adaptor op, int64_t leastRank,
                                        ShapeContext &context) {
  if (getRank(op.getX()) < leastRank)
    return context.reject("needs 'x' to have at least rank " +
                          Twine(leastRank));
  if (op.getAxis() != 0 && op.getAxis() != -1)
    return context.reject("needs an 'axis' of 0 or -1");
  if (op.getHopLength() < 1 || !llvm::isInt<32>(op.getHopLength()))
    return context.reject("needs 'hop_length' from 1 up to 2^31");
  Dims shape = context.getShape(op.getX());
  return op.getAxis() == 0 ? Dims(llvm::reverse(shape)) : shape;
}

template <typename Adaptor>
static LogicalResult addSignal(Adaptor op, const Dims &shape,
                               ShapeContext &context) {
  return context.addResult(getElementTypeOrSelf(op.getX()),
                           op.getAxis() == 0 ? Dims(llvm::reverse(shape))
                                             : shape);
}

LogicalResult FrameOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = getShapeToSignal(op, /*leastRank=*/1, context);
  if (failed(shape))
    return failure();
  int64_t length = op.getFrameLength();
  if (length < 1)
    return context.reject("needs a positive 'frame_length'");
  DimExpr points = shape->pop_back_val();
  context.requireAtLeast(points, length, "has a signal shorter than a frame");
  shape->append({length, floorDiv(points - length, op.getHopLength()) + 1});
  return addSignal(op, *shape, context);
}

LogicalResult OverlapAddOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = getShapeToSignal(op, /*leastRank=*/2, context);
  if (failed(shape))
    return failure();
  DimExpr frames = shape->pop_back_val();
  context.requireAtLeast(frames, 1, "has no frames");
  shape->back() += (frames - 1) * op.getHopLength();
  return addSignal(op, *shape, context);
}
