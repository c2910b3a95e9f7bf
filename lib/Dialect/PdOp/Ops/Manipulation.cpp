//===- Manipulation.cpp - Ops that move elements --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Manipulation.cpp.inc"

void pdop::detail::registerManipulationOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Manipulation.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// transpose
//===----------------------------------------------------------------------===//

static SmallVector<int64_t> normalizeAxes(SmallVector<int64_t> axes,
                                          int64_t rank) {
  for (int64_t &axis : axes)
    axis = normalizeAxis(axis, rank);
  return axes;
}

SmallVector<int64_t> TransposeOp::getPermutation() {
  return normalizeAxes(getPerm(), getRank(getX()));
}

LogicalResult TransposeOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t rank = getRank(op.getX());
  SmallVector<int64_t> permutation = normalizeAxes(op.getPerm(), rank);
  auto axes = llvm::seq(rank);
  if (!std::is_permutation(permutation.begin(), permutation.end(), axes.begin(),
                           axes.end()))
    return context.reject("needs 'perm' to list each of its " + Twine(rank) +
                          " axes once");
  Dims input = context.getShape(op.getX());
  return context.addResult(getElementTypeOrSelf(op.getX()),
                           Dims(applyPermutation(input, permutation)));
}

OpFoldResult TransposeOp::fold(FoldAdaptor op) {
  SmallVector<int64_t> permutation = getPermutation();
  if (isIdentityPermutation(permutation) && getX().getType() == getType())
    return getX();
  if (auto inner = getX().getDefiningOp<TransposeOp>()) {
    permutation = applyPermutation(inner.getPermutation(), permutation);
    if (isIdentityPermutation(permutation) &&
        inner.getX().getType() == getType())
      return inner.getX();
    setPerm(permutation);
    getXMutable().set(inner.getX());
    return getOut();
  }
  std::optional<ConstantData> data = ConstantData::get(op.getX());
  if (!data || !getType().hasStaticShape())
    return {};
  return gatherConstant(
      *data, getType(),
      applyPermutation(data->getStrides(data->type.getShape()), permutation));
}

//===----------------------------------------------------------------------===//
// concat
//===----------------------------------------------------------------------===//

std::optional<Dims> pdop::joinContents(ValueRange parts,
                                       ShapeContext &context) {
  Dims contents;
  for (Value part : parts) {
    std::optional<Dims> items = context.getContents(part);
    if (!items)
      return std::nullopt;
    contents.append(*items);
  }
  return contents;
}

LogicalResult ConcatOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getX());
  FailureOr<int64_t> axis = context.getConstant(op.getAxis(), "axis");
  if (failed(type) || failed(axis))
    return failure();
  int64_t rank = getRank(op.getX().front());
  FailureOr<int64_t> joined = context.getAxis(*axis, rank);
  if (failed(joined))
    return failure();

  Dims shape = context.getShape(op.getX().front());
  shape[*joined] = 0;
  for (Value part : op.getX()) {
    FailureOr<Dims> extents = context.getShape(part, rank, "x");
    if (failed(extents))
      return failure();
    for (int64_t axis = 0; axis < rank; ++axis)
      if (axis != *joined)
        context.requireEqual((*extents)[axis], shape[axis],
                             "has tensors that differ in dimension " +
                                 Twine(axis));
    shape[*joined] += (*extents)[*joined];
  }
  return context.addResult(*type, shape, joinContents(op.getX(), context));
}

int64_t ConcatOp::getJoinedAxis() {
  return normalizeAxis(getConstantIntegers(getAxis()).front(),
                       getType().getRank());
}

OpFoldResult ConcatOp::fold(FoldAdaptor op) {
  if (getX().size() == 1 && getX().front().getType() == getType())
    return getX().front();
  if (getType().getRank() != 1 || !getType().hasStaticShape() ||
      getType().getNumElements() > ShapeTable::kMaxContents)
    return {};
  SmallVector<Attribute> items;
  for (Attribute part : op.getX()) {
    auto dense = dyn_cast_if_present<DenseElementsAttr>(part);
    if (!dense)
      return {};
    llvm::append_range(items, dense.getValues<Attribute>());
  }
  return DenseElementsAttr::get(getType(), items);
}

unsigned ConcatOp::getNumLayoutOperands() { return getX().size(); }

void ConcatOp::changeLayout(OpBuilder &builder, Layout target) {
  permuteAxisOperand(builder, getAxisMutable(), target);
}

//===----------------------------------------------------------------------===//
// slice
//===----------------------------------------------------------------------===//

/// Resolves a bound that may count from the end or lie outside.
static DimExpr resolveSliceBound(const DimExpr &bound, const DimExpr &extent) {
  // Paddle writes an open bound as the largest or smallest 32-bit integer.
  constexpr int64_t kOpenBound = std::numeric_limits<int32_t>::max();
  if (bound.isConstant() && bound.getOffset() >= kOpenBound)
    return extent;
  if (bound.isConstant() && bound.getOffset() <= -kOpenBound)
    return 0;
  DimExpr isNegative = min(max(-bound, 0), 1);
  return min(max(bound + isNegative * extent, 0), extent);
}

static SliceOp::Box getSliceBox(SliceOp::Adaptor op, ShapeTable &shapes) {
  Dims input = shapes.getShape(op.getInput());
  int64_t rank = getRank(op.getInput());
  SmallVector<int64_t> removed = normalizeAxes(op.getDecreaseAxis(), rank);
  SliceOp::Box box{Dims(rank, 0), input};
  for (auto [axis, start, end] :
       llvm::zip_equal(normalizeAxes(op.getAxes(), rank),
                       shapes.getContents(op.getStarts()).value_or(Dims()),
                       shapes.getContents(op.getEnds()).value_or(Dims()))) {
    DimExpr first = resolveSliceBound(start, input[axis]);
    // Indexing with -1 gives the bounds -1 and 0.
    DimExpr past = llvm::is_contained(removed, axis) && end - start == 1
                       ? min(first + 1, input[axis])
                       : resolveSliceBound(end, input[axis]);
    box.offsets[axis] = first;
    box.sizes[axis] = max(past - first, 0);
  }
  return box;
}

SliceOp::Box SliceOp::getBox(ShapeTable &shapes) {
  Box box = getSliceBox(*this, shapes);
  for (int64_t axis : normalizeAxes(getDecreaseAxis(), getRank(getInput())))
    box.sizes[axis] = 1;
  return box;
}

LogicalResult SliceOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> starts = context.getIntegers(op.getStarts(), "starts");
  FailureOr<Dims> ends = context.getIntegers(op.getEnds(), "ends");
  if (failed(starts) || failed(ends))
    return failure();
  SmallVector<int64_t> axes = op.getAxes();
  if (starts->size() != axes.size() || ends->size() != axes.size())
    return context.reject("needs a start and an end for each of its 'axes'");
  int64_t rank = getRank(op.getInput());
  axes.append(op.getDecreaseAxis());
  for (int64_t axis : axes)
    if (failed(context.getAxis(axis, rank)))
      return failure();

  Box box = getSliceBox(op, context.getTable());
  SmallVector<int64_t> removed = normalizeAxes(op.getDecreaseAxis(), rank);
  Dims shape;
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (llvm::is_contained(removed, axis))
      context.requireEqual(box.sizes[axis], 1,
                           "must take one element of dimension " + Twine(axis));
    else
      shape.push_back(box.sizes[axis]);
  }

  std::optional<Dims> contents;
  if (rank == 1 && box.offsets[0].isConstant() && box.sizes[0].isConstant())
    contents = context.getContents(op.getInput());
  if (contents)
    contents = Dims(ArrayRef(*contents).slice(box.offsets[0].getOffset(),
                                              box.sizes[0].getOffset()));
  return context.addResult(getElementTypeOrSelf(op.getInput()), shape,
                           contents);
}

bool SliceOp::canChangeLayout() { return getDecreaseAxis().empty(); }

void SliceOp::changeLayout(OpBuilder &, Layout target) {
  setAxes(permuteAxes(getAxes(), target));
}

//===----------------------------------------------------------------------===//
// expand
//===----------------------------------------------------------------------===//

LogicalResult ExpandOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = context.getIntegers(op.getShape(), "shape");
  if (failed(shape))
    return failure();
  Dims input = context.getShape(op.getX());
  if (shape->size() < input.size())
    return context.reject("cannot lower the rank");
  size_t added = shape->size() - input.size();
  for (auto [axis, extent] : llvm::enumerate(*shape)) {
    context.requireAtLeast(extent, axis < added ? 0 : -1,
                           "has a negative extent");
    if (axis >= added)
      extent = max(extent, max(-extent, 0) * input[axis - added]);
  }
  context.expandOperand(op.getX(), *shape);
  return context.addResult(getElementTypeOrSelf(op.getX()), *shape);
}

//===----------------------------------------------------------------------===//
// temporal_shift
//===----------------------------------------------------------------------===//

LogicalResult TemporalShiftOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = context.getShape(op.getX(), 4, "x");
  if (failed(shape))
    return failure();
  if (op.getSegNum() <= 0)
    return context.reject("needs a positive 'seg_num'");
  if (double ratio = op.getShiftRatio();
      std::isnan(ratio) || ratio <= 0 || ratio >= 0.5)
    return context.reject("needs a 'shift_ratio' above 0 and below 0.5");
  context.requireDivisible(shape->front(), op.getSegNum(),
                           "needs whole clips of 'seg_num' frames");
  return context.addResultLike(op.getX());
}
