//===- Assignment.cpp - Ops that Paddle runs in place ---------------------===//

#include "PdOp/Dialect/PdOp/Ops/Assignment.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Assignment.cpp.inc"

void pdop::detail::registerAssignmentOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Assignment.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// set_value, set_value_with_tensor
//===----------------------------------------------------------------------===//

using AssignedSpan = SetValueWithTensorOp::Span;

/// Counts `bound` from the front, and keeps it within `extent` steps of
/// `least`.
static DimExpr clampAssignedBound(const DimExpr &bound, const DimExpr &extent,
                                  int64_t least) {
  // Paddle writes an open bound as the largest or smallest 32-bit integer.
  constexpr int64_t kOpen = std::numeric_limits<int32_t>::max();
  if (bound.isConstant() && bound.getOffset() >= kOpen)
    return extent + least;
  if (bound.isConstant() && bound.getOffset() <= -kOpen)
    return least;
  DimExpr isNegative = min(max(-bound, 0), 1);
  return min(max(bound + isNegative * extent, least), extent + least);
}

template <typename Adaptor>
static SmallVector<AssignedSpan> getAssignedSpans(Adaptor op,
                                                  ShapeTable &shapes) {
  Dims shape = shapes.getShape(op.getX());
  SmallVector<AssignedSpan> spans;
  for (const DimExpr &extent : shape)
    spans.push_back({0, extent, 1, std::nullopt});
  for (auto [axis, start, end, stride] : llvm::zip_equal(
           op.getAxes(), shapes.getContents(op.getStarts()).value_or(Dims()),
           shapes.getContents(op.getEnds()).value_or(Dims()),
           shapes.getContents(op.getSteps()).value_or(Dims()))) {
    int64_t step =
        std::clamp<int64_t>(stride.getOffset(), -INT32_MAX, INT32_MAX);
    int64_t least = step < 0 ? -1 : 0;
    DimExpr first = clampAssignedBound(start, shape[axis], least);
    // Indexing with -1 gives the bounds -1 and 0.
    bool isIndex = llvm::is_contained(op.getDecreaseAxes(), axis) && step > 0 &&
                   end - start == 1;
    DimExpr past = isIndex ? min(min(first + 1, shape[axis]),
                                 max(start + shape[axis] + 1, 0))
                           : clampAssignedBound(end, shape[axis], least);
    DimExpr distance = step < 0 ? first - past : past - first;
    spans[axis] = {first, ceilDiv(max(distance, 0), std::abs(step)), step,
                   std::nullopt};
  }
  return spans;
}

/// For each axis of the slice, the axis of `x` that it is, or nothing if it was
/// added. Has at least `leastRank` entries.
template <typename Adaptor>
static SmallVector<std::optional<int64_t>> getAssignedAxes(Adaptor op,
                                                           int64_t leastRank) {
  SmallVector<std::optional<int64_t>> axes;
  int64_t rank = getRank(op.getX());
  for (int64_t axis = 0; axis <= rank; ++axis) {
    for (int64_t added : op.getNoneAxes())
      if (std::clamp<int64_t>(added, 0, rank) == axis)
        axes.emplace_back();
    if (axis < rank && !llvm::is_contained(op.getDecreaseAxes(), axis))
      axes.emplace_back(axis);
  }
  int64_t missing = leastRank - static_cast<int64_t>(axes.size());
  axes.insert(axes.begin(), std::max<int64_t>(missing, 0), std::nullopt);
  return axes;
}

/// The shape that values of rank `valuesRank` are broadcast to.
template <typename Adaptor>
static FailureOr<Dims> inferAssignedShape(Adaptor op, int64_t valuesRank,
                                          ShapeContext &context) {
  FailureOr<Dims> starts = context.getIntegers(op.getStarts(), "starts");
  FailureOr<Dims> ends = context.getIntegers(op.getEnds(), "ends");
  FailureOr<SmallVector<int64_t>> steps =
      context.getConstants(op.getSteps(), "steps");
  if (failed(starts) || failed(ends) || failed(steps))
    return failure();
  SmallVector<int64_t> axes = op.getAxes();
  if (!llvm::all_equal(
          {axes.size(), starts->size(), ends->size(), steps->size()}))
    return context.reject(
        "needs a start, an end and a step for each of its 'axes'");
  if (llvm::is_contained(*steps, 0))
    return context.reject("has a step of 0");
  axes.append(op.getDecreaseAxes());
  for (int64_t axis : axes)
    if (axis < 0 || axis >= getRank(op.getX()))
      return context.reject("has axis " + Twine(axis) + ", which 'x' lacks");

  SmallVector<AssignedSpan> spans = getAssignedSpans(op, context.getTable());
  for (int64_t axis : op.getDecreaseAxes())
    context.requireEqual(spans[axis].count, 1,
                         "must set one element of dimension " + Twine(axis));
  Dims shape;
  for (std::optional<int64_t> axis : getAssignedAxes(op, valuesRank))
    shape.push_back(axis ? spans[*axis].count : 1);
  return shape;
}

LogicalResult SetValueWithTensorOp::inferShapes(Adaptor op,
                                                ShapeContext &context) {
  FailureOr<Dims> slice =
      inferAssignedShape(op, getRank(op.getValues()), context);
  if (failed(slice) ||
      failed(context.getElementType({op.getX(), op.getValues()})))
    return failure();
  context.expandOperand(op.getValues(), *slice);
  return context.addResultLike(op.getX());
}

SmallVector<AssignedSpan> SetValueWithTensorOp::getSpans(ShapeTable &shapes) {
  SmallVector<AssignedSpan> spans = getAssignedSpans(*this, shapes);
  for (int64_t axis : getDecreaseAxes())
    spans[axis].count = 1;
  int64_t valuesAxis = getRank(getValues());
  SmallVector<std::optional<int64_t>> axes = getAssignedAxes(*this, valuesAxis);
  for (std::optional<int64_t> axis : llvm::reverse(axes))
    if (--valuesAxis >= 0 && axis)
      spans[*axis].valuesAxis = valuesAxis;
  return spans;
}

LogicalResult SetValueOp::inferShapes(Adaptor op, ShapeContext &context) {
  SmallVector<int64_t> entries = op.getShape();
  Dims shape(entries.begin(), entries.end());
  if (llvm::any_of(entries, [](int64_t extent) { return extent < 0; }) ||
      product(shape) != static_cast<int64_t>(op.getValues().size()))
    return context.reject("needs one of 'values' for each element of 'shape'");
  FailureOr<Dims> slice =
      inferAssignedShape(op, static_cast<int64_t>(shape.size()), context);
  if (failed(slice))
    return failure();
  for (auto [extent, target] :
       llvm::zip(llvm::reverse(shape), llvm::reverse(*slice)))
    if (extent != 1)
      context.requireEqual(extent, target, "cannot fit 'values' to the slice");
  return context.addResultLike(op.getX());
}

SmallVector<Value> SetValueOp::decompose(Formula &formula) {
  Tensor values = formula.create<AssignValueOp>(
      Value(), getShapeAttr(), TypeAttr::get(getType().getElementType()),
      getValuesAttr());
  return {formula.create<SetValueWithTensorOp>(
      getType(), getX(), values, getStarts(), getEnds(), getSteps(), getAxes(),
      getDecreaseAxes(), getNoneAxes())};
}

//===----------------------------------------------------------------------===//
// assign_out, increment
//===----------------------------------------------------------------------===//

LogicalResult AssignOutOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResultLike(op.getX());
}

SmallVector<Value> AssignOutOp::decompose(Formula &) { return {getX()}; }

LogicalResult IncrementOp::inferShapes(Adaptor op, ShapeContext &context) {
  context.requireEqual(product(context.getShape(op.getX())), 1,
                       "needs one element in 'x'");
  return context.addResultLike(op.getX());
}

SmallVector<Value> IncrementOp::decompose(Formula &formula) {
  return {formula(getX()) + getValue()};
}
