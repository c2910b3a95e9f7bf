//===- Array.cpp - Lists that grow at run time ----------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Array.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"
#include "PdOp/Dialect/PdOp/Ops/Slicing.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Array.cpp.inc"

void pdop::detail::registerArrayOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Array.cpp.inc"
      >();
}

/// The array's length, then the extents of an item.
static FailureOr<Dims> getArrayShape(Value array, ShapeContext &context) {
  if (getRank(array) == 0)
    return context.reject("needs an array, which has a rank of at least 1");
  return context.getShape(array);
}

static FailureOr<DimExpr> getArrayIndex(Value index, ShapeContext &context) {
  std::optional<Dims> contents = context.getContents(index);
  if (!contents || contents->size() != 1)
    return context.reject("needs one element in 'i'");
  return contents->front();
}

//===----------------------------------------------------------------------===//
// create_array, array_length, array_write
//===----------------------------------------------------------------------===//

/// The type's static extents are kept, so that a loop can be seen to keep them.
static RankedTensorType getEmptyArrayType(RankedTensorType declared) {
  SmallVector<int64_t> shape(declared.getShape());
  std::replace(shape.begin(), shape.end(), ShapedType::kDynamic, int64_t{0});
  shape.front() = 0;
  return declared.clone(shape);
}

LogicalResult CreateArrayOp::inferSymbolicShapes(ShapeContext &context) {
  if (failed(getArrayShape(getOut(), context)))
    return failure();
  RankedTensorType type = getEmptyArrayType(getType());
  return context.addResult(type.getElementType(), Dims(type.getShape()));
}

SmallVector<Value> CreateArrayOp::decompose(Formula &formula) {
  ElementsAttr empty = makeSplat(getEmptyArrayType(getType()), 0);
  return {formula.getBuilder().create<ConstantOp>(getLoc(), empty)};
}

LogicalResult ArrayLengthOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = getArrayShape(op.getArray(), context);
  if (failed(shape))
    return failure();
  return context.addResult(IntegerType::get(op.getArray().getContext(), 64),
                           {1}, Dims{shape->front()});
}

SmallVector<Value> ArrayLengthOp::decompose(Formula &formula) {
  return {formula(getArray()).extent(0)};
}

LogicalResult ArrayWriteOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape =
      context.getShape(op.getArray(), getRank(op.getX()) + 1, "array");
  FailureOr<DimExpr> index = getArrayIndex(op.getI(), context);
  FailureOr<Type> type = context.getElementType({op.getArray(), op.getX()});
  if (failed(shape) || failed(index) || failed(type))
    return failure();
  DimExpr length = shape->front();
  context.requireAtLeast(*index, 0, "has a negative index");
  context.requireAtLeast(length, *index, "would leave a gap in the array");
  Dims result{max(length, *index + 1)};
  for (const DimExpr &extent : context.getShape(op.getX())) {
    const DimExpr &old = (*shape)[result.size()];
    // Anything fits an empty array.
    if (!op.getPads())
      context.requireEqual(length * old, length * extent,
                           "needs all items of an array to have one shape");
    result.push_back(op.getPads() ? max(old, extent) : extent);
  }
  return context.addResult(*type, result);
}

//===----------------------------------------------------------------------===//
// array_read, slice_array_dense
//===----------------------------------------------------------------------===//

static void requireInsideArray(const DimExpr &index, const DimExpr &length,
                               bool wraps, ShapeContext &context) {
  constexpr StringLiteral problem = "has an index outside the array";
  context.requireAtLeast(index, wraps ? -length : 0, problem);
  context.requireAtLeast(length - 1, index, problem);
}

static LogicalResult inferArrayItem(Value array, Value position, bool wraps,
                                    ShapeContext &context) {
  FailureOr<Dims> shape = getArrayShape(array, context);
  FailureOr<DimExpr> index = getArrayIndex(position, context);
  if (failed(shape) || failed(index))
    return failure();
  requireInsideArray(*index, shape->front(), wraps, context);
  return context.addResult(getElementTypeOrSelf(array),
                           Dims(llvm::drop_begin(*shape)));
}

static Value readArrayItem(Tensor array, Tensor position) {
  Formula &formula = array.getFormula();
  Tensor start = reshape(position, formula.integers(1));
  SmallVector<int64_t> first{0};
  return formula.create<SliceOp>(array, start, start + 1, first,
                                 SmallVector<int64_t>(), first);
}

LogicalResult ArrayReadOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferArrayItem(op.getArray(), op.getI(), /*wraps=*/false, context);
}

SmallVector<Value> ArrayReadOp::decompose(Formula &formula) {
  return {readArrayItem(formula(getArray()), formula(getI()))};
}

LogicalResult SliceArrayDenseOp::inferShapes(Adaptor op,
                                             ShapeContext &context) {
  return inferArrayItem(op.getArray(), op.getI(), /*wraps=*/true, context);
}

SmallVector<Value> SliceArrayDenseOp::decompose(Formula &formula) {
  return {readArrayItem(formula(getArray()), formula(getI()))};
}

//===----------------------------------------------------------------------===//
// array_pop, slice_array
//===----------------------------------------------------------------------===//

LogicalResult ArrayPopOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = getArrayShape(op.getArray(), context);
  if (failed(shape))
    return failure();
  requireInsideArray(op.getIndex(), shape->front(), /*wraps=*/true, context);
  Type type = getElementTypeOrSelf(op.getArray());
  shape->front() = max(shape->front() - 1, 0);
  (void)context.addResult(type, *shape);
  return context.addResult(type, Dims(llvm::drop_begin(*shape)));
}

SmallVector<Value> ArrayPopOp::decompose(Formula &formula) {
  Tensor array = formula(getArray());
  Tensor index = formula.integers(getIndex());
  Tensor item = formula(readArrayItem(array, index));
  Tensor rest = slice(array, 0, formula.integers(0), index);
  if (getIndex() != -1)
    rest = concat({rest, slice(array, 0, index + 1, array.extent(0))}, 0);
  return {rest, item};
}

LogicalResult SliceArrayOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = getArrayShape(op.getArray(), context);
  FailureOr<Dims> start = context.getIntegers(op.getStarts(), "starts");
  FailureOr<Dims> end = context.getIntegers(op.getEnds(), "ends");
  if (failed(shape) || failed(start) || failed(end))
    return failure();
  if (start->size() != 1 || end->size() != 1)
    return context.reject("needs one start and one end");
  shape->front() =
      Progression::ofSlice(start->front(), end->front(), 1, shape->front())
          .count;
  return context.addResult(getElementTypeOrSelf(op.getArray()), *shape);
}

SmallVector<Value> SliceArrayOp::decompose(Formula &formula) {
  return {
      slice(formula(getArray()), 0, formula(getStarts()), formula(getEnds()))};
}

//===----------------------------------------------------------------------===//
// array_to_tensor
//===----------------------------------------------------------------------===//

LogicalResult ArrayToTensorOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> array = getArrayShape(op.getArray(), context);
  if (failed(array))
    return failure();
  FailureOr<int64_t> axis = context.getAxis(
      op.getAxis(), getRank(op.getArray()) - (op.getUseStack() ? 0 : 1));
  if (failed(axis))
    return failure();
  DimExpr length = array->front();
  context.requireAtLeast(length, 1, "has an empty array");
  Dims shape(llvm::drop_begin(*array));
  if (op.getUseStack())
    shape.insert(shape.begin() + *axis, length);
  else
    shape[*axis] *= length;
  (void)context.addResult(getElementTypeOrSelf(op.getArray()), shape);
  return context.addResult(IntegerType::get(op.getArray().getContext(), 32),
                           {length});
}

SmallVector<Value> ArrayToTensorOp::decompose(Formula &formula) {
  Tensor array = formula(getArray());
  int64_t axis = normalizeAxis(getAxis(), getRank(getOut()));
  auto order = llvm::to_vector(llvm::seq<int64_t>(1, array.getRank()));
  order.insert(order.begin() + axis, 0);
  Tensor stacked = transpose(array, order);
  if (getUseStack())
    return {stacked, nullptr};
  Tensor extent = array.extent(axis + 1).to(formula.getBuilder().getI32Type());
  return {formula.create<FlattenOp>(stacked, axis, axis + 1),
          expand(extent, array.extent(0))};
}

//===----------------------------------------------------------------------===//
// array_concat, array_trim
//===----------------------------------------------------------------------===//

LogicalResult ArrayConcatOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> array = getArrayShape(op.getArray(), context);
  FailureOr<Dims> extents = context.getShape(op.getExtents(), 2, "extents");
  if (failed(array) || failed(extents))
    return failure();
  int64_t rank = getRank(op.getArray()) - 1;
  FailureOr<int64_t> joined = context.getAxis(op.getAxis(), rank);
  if (failed(joined))
    return failure();
  constexpr const char *kProblem = "needs 'extents' for each item";
  context.requireEqual(extents->front(), array->front(), kProblem);
  context.requireEqual(extents->back(), rank, kProblem);
  context.requireAtLeast(array->front(), 1, "has an empty array");
  Dims shape(llvm::drop_begin(*array));
  for (int64_t axis = 0; axis < rank; ++axis)
    if (axis == *joined || !shape[axis].isConstant())
      shape[axis] = context.makeUnknownExtent();
  (void)context.addResult(getElementTypeOrSelf(op.getArray()), shape);
  return context.addResult(IntegerType::get(op.getArray().getContext(), 32),
                           {array->front()});
}

LogicalResult ArrayTrimOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims shape = context.getShape(op.getItem());
  FailureOr<Dims> extents = context.getIntegers(op.getExtents(), "extents");
  if (failed(extents))
    return failure();
  if (extents->size() != shape.size() ||
      op.getIsPadded().size() != shape.size())
    return context.reject("needs 'extents' and 'is_padded' for each axis");
  for (auto [extent, own, isPadded] :
       llvm::zip_equal(shape, *extents, op.getIsPadded()))
    if (isPadded != 0)
      extent = min(max(own, 0), extent);
  return context.addResult(getElementTypeOrSelf(op.getItem()), shape);
}

SmallVector<Value> ArrayTrimOp::decompose(Formula &formula) {
  Tensor item = formula(getItem());
  SmallVector<int64_t> isPadded = getIsPadded();
  for (int64_t axis = 0; axis < item.getRank(); ++axis) {
    if (isPadded[axis] == 0)
      continue;
    Tensor end = slice(formula(getExtents()), 0, formula.integers(axis),
                       formula.integers(axis + 1));
    item = slice(item, axis, formula.integers(0), maximum(end, 0));
  }
  return {item};
}
