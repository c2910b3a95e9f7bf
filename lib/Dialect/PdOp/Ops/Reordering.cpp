//===- Reordering.cpp - Ops that reorder along axes -----------------------===//

#include "PdOp/Dialect/PdOp/Ops/Reordering.h"

#include "PdOp/Dialect/PdOp/Constants.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Reordering.cpp.inc"

void pdop::detail::registerReorderingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Reordering.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// flip
//===----------------------------------------------------------------------===//

LogicalResult FlipOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t rank = getRank(op.getX());
  SmallVector<bool> isFlipped(rank, false);
  for (int64_t entry : op.getAxis()) {
    FailureOr<int64_t> axis = context.getAxis(entry, rank);
    if (failed(axis))
      return failure();
    if (std::exchange(isFlipped[*axis], true))
      return context.reject("lists axis " + Twine(*axis) + " twice");
  }
  std::optional<Dims> contents = context.getContents(op.getX());
  if (contents && !op.getAxis().empty())
    std::reverse(contents->begin(), contents->end());
  return context.addResult(getElementTypeOrSelf(op.getX()),
                           context.getShape(op.getX()), contents);
}

void FlipOp::changeLayout(OpBuilder &, Layout target) {
  setAxis(permuteAxes(getAxis(), target));
}

//===----------------------------------------------------------------------===//
// roll
//===----------------------------------------------------------------------===//

static std::optional<Dims> rollContents(std::optional<Dims> items,
                                        ArrayRef<DimExpr> shifts) {
  if (!items || items->empty() || shifts.size() != 1 || !shifts[0].isConstant())
    return std::nullopt;
  DimExpr moved = mod(shifts[0], static_cast<int64_t>(items->size()));
  std::rotate(items->begin(), items->end() - moved.getOffset(), items->end());
  return items;
}

LogicalResult RollOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shifts = context.getIntegers(op.getShifts(), "shifts");
  if (failed(shifts))
    return failure();
  if (shifts->size() != std::max<size_t>(op.getAxis().size(), 1))
    return context.reject("needs a shift for each axis, or one without axes");
  for (int64_t axis : op.getAxis())
    if (failed(context.getAxis(axis, getRank(op.getX()))))
      return failure();
  return context.addResult(
      getElementTypeOrSelf(op.getX()), context.getShape(op.getX()),
      rollContents(context.getContents(op.getX()), *shifts));
}

bool RollOp::canChangeLayout() { return !getAxis().empty(); }

void RollOp::changeLayout(OpBuilder &, Layout target) {
  setAxis(permuteAxes(getAxis(), target));
}
