//===- Slicing.cpp - Ops that take parts of a tensor ----------------------===//

#include "PdOp/Dialect/PdOp/Ops/Slicing.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Dims/SizeLimits.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Slicing.cpp.inc"

void pdop::detail::registerSlicingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Slicing.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// strided_slice
//===----------------------------------------------------------------------===//

Progression Progression::ofSlice(const DimExpr &start, const DimExpr &end,
                                 const DimExpr &stride, const DimExpr &extent) {
  // Paddle writes an open bound as the largest or smallest 32-bit integer.
  constexpr int64_t kOpenBound = std::numeric_limits<int32_t>::max();
  // Longer than any extent, and far from overflowing.
  constexpr int64_t kLongestStep = int64_t{1} << 56;
  DimExpr step = min(max(stride, -kLongestStep), kLongestStep);
  DimExpr isBackwards = min(max(-step, 0), 1);
  auto resolve = [&](const DimExpr &bound) {
    if (bound.isConstant() && bound.getOffset() >= kOpenBound)
      return extent - isBackwards;
    if (bound.isConstant() && bound.getOffset() <= -kOpenBound)
      return -isBackwards;
    DimExpr isNegative = -max(min(bound, 0), -1);
    return min(max(bound + isNegative * extent, -isBackwards),
               extent - isBackwards);
  };
  DimExpr first = resolve(start);
  DimExpr distance = (resolve(end) - first) * (1 - 2 * isBackwards);
  return {first, step, max(ceilDiv(distance, max(max(step, -step), 1)), 0)};
}

static SmallVector<Progression> findProgressions(StridedSliceOp::Adaptor op,
                                                 ShapeTable &shapes) {
  Dims input = shapes.getShape(op.getX());
  SmallVector<Progression> progressions;
  for (const DimExpr &extent : input)
    progressions.push_back({0, 1, extent});
  for (auto [entry, start, end, stride] : llvm::zip_equal(
           op.getAxes(), shapes.getContents(op.getStarts()).value_or(Dims()),
           shapes.getContents(op.getEnds()).value_or(Dims()),
           shapes.getContents(op.getStrides()).value_or(Dims()))) {
    int64_t axis = normalizeAxis(entry, getRank(op.getX()));
    progressions[axis] = Progression::ofSlice(start, end, stride, input[axis]);
  }
  return progressions;
}

SmallVector<Progression> StridedSliceOp::getProgressions(ShapeTable &shapes) {
  return findProgressions(*this, shapes);
}

/// Some items of a short list, such as a shape.
static std::optional<Dims> pickContents(ShapeContext &context, Value list,
                                        const Progression &places) {
  if (!places.first.isConstant() || !places.step.isConstant() ||
      !places.count.isConstant() || context.hasFailed())
    return std::nullopt;
  std::optional<Dims> items = context.getContents(list);
  if (!items)
    return std::nullopt;
  Dims picked;
  for (int64_t i = 0; i < places.count.getOffset(); ++i)
    picked.push_back((*items)[(places.first + places.step * i).getOffset()]);
  return picked;
}

LogicalResult StridedSliceOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> starts = context.getIntegers(op.getStarts(), "starts");
  FailureOr<Dims> ends = context.getIntegers(op.getEnds(), "ends");
  FailureOr<Dims> strides = context.getIntegers(op.getStrides(), "strides");
  if (failed(starts) || failed(ends) || failed(strides))
    return failure();
  SmallVector<int64_t> axes = op.getAxes();
  if (!llvm::all_equal(
          {axes.size(), starts->size(), ends->size(), strides->size()}))
    return context.reject(
        "needs a start, an end and a stride for each of its 'axes'");
  for (auto [axis, stride] : llvm::zip_equal(axes, *strides)) {
    if (failed(context.getAxis(axis, getRank(op.getX()))))
      return failure();
    context.requireAtLeast(max(stride, -max(stride, -1)), 1,
                           "has a stride of 0");
  }

  SmallVector<Progression> progressions =
      findProgressions(op, context.getTable());
  Dims shape;
  for (const Progression &progression : progressions)
    shape.push_back(progression.count);
  return context.addResult(
      getElementTypeOrSelf(op.getX()), shape,
      shape.size() == 1 ? pickContents(context, op.getX(), progressions[0])
                        : std::nullopt);
}

void StridedSliceOp::changeLayout(OpBuilder &, Layout target) {
  setAxes(permuteAxes(getAxes(), target));
}

//===----------------------------------------------------------------------===//
// split, split_with_num
//===----------------------------------------------------------------------===//

static FailureOr<int64_t> getSplitAxis(ShapeContext &context, Value x,
                                       Value axis) {
  FailureOr<int64_t> item = context.getConstant(axis, "axis");
  if (failed(item))
    return failure();
  return context.getAxis(*item, getRank(x));
}

static LogicalResult addSections(ShapeContext &context, Value x, int64_t axis,
                                 ArrayRef<DimExpr> sizes) {
  Dims shape = context.getShape(x);
  DimExpr offset;
  for (const DimExpr &size : sizes) {
    shape[axis] = size;
    if (failed(context.addResult(getElementTypeOrSelf(x), shape,
                                 pickContents(context, x, {offset, 1, size}))))
      return failure();
    offset += size;
  }
  return success();
}

LogicalResult SplitOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<int64_t> axis = getSplitAxis(context, op.getX(), op.getAxis());
  if (failed(axis))
    return failure();
  FailureOr<Dims> sizes = context.getIntegers(op.getSections(), "sections");
  if (failed(sizes))
    return failure();

  // A computed section may be -1 too, so the cases are weighed, not branched
  // on.
  DimExpr extent = context.getShape(op.getX())[*axis];
  DimExpr given;
  DimExpr openCount;
  for (const DimExpr &size : *sizes) {
    context.requireAtLeast(size, -1, "has a section below -1");
    requireAddable(context, size, "sections");
    given += max(size, 0);
    openCount += max(-size, 0);
  }
  context.requireAtLeast(1, openCount, "has several sections of -1");
  StringRef problem = "needs 'sections' to add up to the extent along 'axis'";
  context.requireEqual(extent * (1 - openCount), given * (1 - openCount),
                       problem);
  context.requireAtLeast(extent, given, problem);
  for (DimExpr &size : *sizes)
    size = max(size, 0) + max(-size, 0) * (extent - given);
  return addSections(context, op.getX(), *axis, *sizes);
}

LogicalResult SplitWithNumOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<int64_t> axis = getSplitAxis(context, op.getX(), op.getAxis());
  if (failed(axis))
    return failure();
  if (op.getNum() < 1 || op.getNum() > kMaxListedTensors)
    return context.reject("cannot have " + Twine(op.getNum()) + " results");
  DimExpr extent = context.getShape(op.getX())[*axis];
  context.requireDivisible(extent, op.getNum(),
                           "needs 'num' to divide the extent along 'axis'");
  return addSections(context, op.getX(), *axis,
                     Dims(op.getNum(), floorDiv(extent, op.getNum())));
}

//===----------------------------------------------------------------------===//
// crop
//===----------------------------------------------------------------------===//

LogicalResult CropOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims input = context.getShape(op.getX());
  FailureOr<Dims> shape = context.getIntegers(op.getShape(), "shape");
  FailureOr<Dims> offsets = context.getIntegers(op.getOffsets(), "offsets");
  if (failed(shape) || failed(offsets))
    return failure();
  if (shape->size() != input.size() || offsets->size() != input.size())
    return context.reject("needs an extent and an offset for each axis");
  for (auto [size, offset, extent] : llvm::zip_equal(*shape, *offsets, input)) {
    // This is the rest of the axis for -1, and adds nothing to any other size.
    size += (extent - offset + 1) * min(max(-size, 0), 1);
    for (const DimExpr &margin : {size, offset, extent - offset - size})
      context.requireAtLeast(margin, 0, "has a box that is outside 'x'");
  }
  return context.addResult(getElementTypeOrSelf(op.getX()), *shape);
}

SmallVector<Value> CropOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  if (x.getRank() == 0)
    return {x};
  Type integer = formula.getBuilder().getI64Type();
  Tensor sizes = formula(getShape()).to(integer);
  Tensor starts = formula(getOffsets()).to(integer);
  Tensor rest = concat(x.extents(), 0) - starts;
  Tensor ends = starts + sizes + (rest + 1) * minimum(maximum(-sizes, 0), 1);
  return {formula.create<SliceOp>(
      x, starts, ends, llvm::to_vector(llvm::seq<int64_t>(x.getRank())))};
}
