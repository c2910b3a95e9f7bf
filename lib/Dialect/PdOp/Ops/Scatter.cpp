//===- Scatter.cpp - Ops that write at given indices ----------------------===//

#include "PdOp/Dialect/PdOp/Ops/Scatter.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Indexing.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"
#include "PdOp/Dialect/PdOp/Ops/Selection.h"
#include "mlir/Dialect/Traits.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Scatter.cpp.inc"

void pdop::detail::registerScatterOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Scatter.cpp.inc"
      >();
}

/// Adds a result like `x`, given that `updates` must have the shape `expected`.
static LogicalResult addUpdated(ShapeContext &context, Value x, Value updates,
                                ArrayRef<DimExpr> expected, StringRef name) {
  FailureOr<Dims> shape =
      context.getShape(updates, static_cast<int64_t>(expected.size()), name);
  if (failed(shape) || failed(context.getElementType({x, updates})))
    return failure();
  for (size_t axis = 0; axis < expected.size(); ++axis)
    context.requireEqual((*shape)[axis], expected[axis],
                         "has the wrong extent in dimension " + Twine(axis) +
                             " of '" + name + "'");
  return context.addResultLike(x);
}

//===----------------------------------------------------------------------===//
// scatter, index_add and put_along_axis
//===----------------------------------------------------------------------===//

LogicalResult ScatterOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims expected = context.getShape(op.getX());
  Dims index = context.getShape(op.getIndex());
  Dims updates = context.getShape(op.getUpdates());
  if (expected.empty())
    return context.reject("needs 'x' to have at least rank 1");
  if (index.size() > 2)
    return context.reject("needs 'index' to be a vector or a column");
  if (index.size() == 2)
    context.requireEqual(index[1], 1,
                         "needs 'index' to be a vector or a column");

  if (index.empty() && updates.size() < expected.size()) {
    expected.erase(expected.begin());
  } else if (!updates.empty()) {
    context.requireAtLeast(updates[0], product(index),
                           "needs a row of 'updates' for each index");
    expected[0] = updates[0];
  }
  return addUpdated(context, op.getX(), op.getUpdates(), expected, "updates");
}

LogicalResult IndexAddOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<int64_t> axis = context.getAxis(op.getAxis(), getRank(op.getX()));
  FailureOr<Dims> index = context.getShape(op.getIndex(), 1, "index");
  if (failed(axis) || failed(index))
    return failure();
  Dims expected = context.getShape(op.getX());
  expected[*axis] = index->front();
  return addUpdated(context, op.getX(), op.getAddValue(), expected,
                    "add_value");
}

LogicalResult PutAlongAxisOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t rank = getRank(op.getArr());
  FailureOr<int64_t> indexed = context.getAxis(op.getAxis(), rank);
  FailureOr<Dims> indices = context.getShape(op.getIndices(), rank, "indices");
  FailureOr<Dims> values = context.getShape(op.getValues(), rank, "values");
  if (failed(indexed) || failed(indices) || failed(values) ||
      failed(context.getElementType({op.getArr(), op.getValues()})))
    return failure();
  Dims shape = context.getShape(op.getArr());
  for (int64_t axis = 0; axis < rank; ++axis) {
    context.requireAtLeast((*values)[axis], (*indices)[axis],
                           "has 'indices' larger than 'values' in dimension " +
                               Twine(axis));
    if (axis != *indexed)
      context.requireAtLeast(shape[axis], (*indices)[axis],
                             "has 'indices' larger than 'arr' in dimension " +
                                 Twine(axis));
  }
  return context.addResultLike(op.getArr());
}

//===----------------------------------------------------------------------===//
// scatter_nd_add and index_put
//===----------------------------------------------------------------------===//

/// Merges the first `count` axes of `x` into one.
static Tensor mergeLeadingAxes(Tensor x, int64_t count) {
  if (count == 0)
    return unsqueeze(x, 0);
  return x.getFormula().create<FlattenOp>(x, /*start_axis=*/0, count - 1);
}

/// One tensor for each index in the last axis of `tuples`.
static void appendCoordinates(Tensor tuples, std::vector<Tensor> &coordinates) {
  Formula &formula = tuples.getFormula();
  int64_t last = tuples.getRank() - 1;
  for (int64_t i = 0; i < tuples.getType().getDimSize(last); ++i)
    coordinates.push_back(formula.create<SqueezeOp>(
        slice(tuples, last, formula.integers(i), formula.integers(i + 1)),
        formula.integers(last)));
}

/// Numbers the slices of `x` that `coordinates` name. Where any of them is out
/// of range, so is the number.
static Tensor toRowNumbers(Tensor x, ArrayRef<Tensor> coordinates) {
  Formula &formula = x.getFormula();
  Builder &builder = formula.getBuilder();
  Tensor row = formula.scalar(0, builder.getI64Type());
  Tensor rows = row.scalar(1);
  Tensor fits = formula.scalar(1, builder.getI1Type());
  int64_t axis = 0;
  for (Tensor coordinate : coordinates) {
    Tensor extent = toScalar(x.extent(axis++));
    Tensor index = coordinate.to(builder.getI64Type());
    index = where(index < 0, index + extent, index);
    fits = logicalAnd(fits, logicalAnd(index >= 0, index < extent));
    row = row * extent + index;
    rows = rows * extent;
  }
  return where(fits, row, rows);
}

/// Writes or adds `updates` to the slices that `linearize` has numbered `rows`.
static Tensor updateSlices(Operation *composite, Tensor x, int64_t indexedAxes,
                           Tensor rows, Tensor updates, bool adds) {
  Formula &formula = x.getFormula();
  Tensor table = mergeLeadingAxes(x, indexedAxes);
  updates = mergeLeadingAxes(updates, rows.getRank());
  rows = mergeLeadingAxes(rows, rows.getRank());
  Tensor updated =
      adds
          ? formula.create<IndexAddOp>(table, rows, updates, /*axis=*/0)
          : formula.create<ScatterOp>(table, rows, updates, /*overwrite=*/true);
  return reshape(onBehalfOf(composite, updated), x.extents());
}

LogicalResult ScatterNdAddOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims shape = context.getShape(op.getX());
  Dims expected = context.getShape(op.getIndex());
  auto declared = cast<ShapedType>(op.getIndex().getType()).getShape();
  if (declared.empty() || ShapedType::isDynamic(declared.back()) ||
      declared.back() > getRank(op.getX()))
    return context.reject("needs the last extent of 'index' to be static, and "
                          "at most the rank of 'x'");
  expected.pop_back();
  expected.append(shape.begin() + declared.back(), shape.end());
  return addUpdated(context, op.getX(), op.getUpdates(), expected, "updates");
}

SmallVector<Value> ScatterNdAddOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  Tensor index = formula(getIndex());
  std::vector<Tensor> coordinates;
  appendCoordinates(index, coordinates);
  // With no coordinates every update goes to all of `x`, and a sum of none is
  // 0.
  Tensor rows = coordinates.empty() ? reduceSum(index, -1, /*keepdim=*/false)
                                    : toRowNumbers(x, coordinates);
  return {updateSlices(*this, x, static_cast<int64_t>(coordinates.size()), rows,
                       formula(getUpdates()), /*adds=*/true)};
}

static bool isMask(Value index) {
  return getElementTypeOrSelf(index).isInteger(1);
}

/// Rejects what the types alone show not to broadcast. The rest can depend on
/// the masks' data, and is left to the decomposition.
static LogicalResult verifyPutBroadcasts(IndexPutOp::Adaptor op,
                                         size_t indexedAxes,
                                         ShapeContext &context) {
  auto getExtents = [](Value tensor) {
    return cast<ShapedType>(tensor.getType()).getShape();
  };
  SmallVector<int64_t> replaced(1, 1);
  for (Value index : op.getIndices()) {
    SmallVector<int64_t> extents(getExtents(index));
    if (isMask(index))
      extents.assign(1, ShapedType::kDynamic);
    SmallVector<int64_t> earlier = replaced;
    if (!OpTrait::util::getBroadcastedShape(earlier, extents, replaced))
      return context.reject("cannot broadcast its indices");
  }
  llvm::append_range(replaced, getExtents(op.getX()).drop_front(indexedAxes));

  ArrayRef<int64_t> value = getExtents(op.getValue());
  bool fits = value.size() <= replaced.size();
  for (auto [given, needed] :
       llvm::zip(llvm::reverse(value), llvm::reverse(replaced)))
    fits =
        fits && (given == 1 || given == needed ||
                 ShapedType::isDynamic(given) || ShapedType::isDynamic(needed));
  return fits ? success()
              : context.reject("cannot broadcast 'value' to what it replaces");
}

LogicalResult IndexPutOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (failed(context.getElementType({op.getX(), op.getValue()})))
    return failure();
  Dims shape = context.getShape(op.getX());
  size_t axis = 0;
  for (Value index : op.getIndices()) {
    Dims extents = context.getShape(index);
    size_t count = isMask(index) ? extents.size() : 1;
    if (count == 0)
      return context.reject("needs a mask to have at least rank 1");
    if (axis + count > shape.size())
      return context.reject("has more indices than 'x' has axes");
    if (isMask(index))
      for (size_t i = 0; i < count; ++i)
        context.requireEqual(extents[i], shape[axis + i],
                             "has a mask that does not match 'x'");
    axis += count;
  }
  if (axis == 0)
    return context.reject("needs at least one index");
  if (failed(verifyPutBroadcasts(op, axis, context)))
    return failure();
  return context.addResultLike(op.getX());
}

SmallVector<Value> IndexPutOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  std::vector<Tensor> coordinates;
  for (Value index : getIndices()) {
    if (isMask(index))
      appendCoordinates(formula.create<NonzeroOp>(index), coordinates);
    else
      coordinates.push_back(formula(index));
  }
  auto indexedAxes = static_cast<int64_t>(coordinates.size());
  Tensor rows = toRowNumbers(x, coordinates);
  if (rows.getRank() == 0)
    rows = unsqueeze(rows, 0);
  std::vector<Tensor> extents = rows.extents();
  for (int64_t axis = indexedAxes; axis < x.getRank(); ++axis)
    extents.push_back(x.extent(axis));
  Tensor updates = expand(formula(getValue()), concat(extents, 0));
  return {updateSlices(*this, x, indexedAxes, rows, updates, getAccumulate())};
}

//===----------------------------------------------------------------------===//
// masked_fill
//===----------------------------------------------------------------------===//

LogicalResult MaskedFillOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType({op.getX(), op.getValue()});
  if (failed(type))
    return failure();
  return context.addResult(*type, context.broadcastOperands(op.getOperands()));
}

unsigned MaskedFillOp::getNumLayoutOperands() { return 3; }

SmallVector<Value> MaskedFillOp::decompose(Formula &formula) {
  return {where(formula(getMask()), formula(getValue()), formula(getX()))};
}

//===----------------------------------------------------------------------===//
// unpool, unpool3d
//===----------------------------------------------------------------------===//

static LogicalResult inferUnpooling(Value x, Value indices, int64_t rank,
                                    ArrayRef<DimExpr> sizes,
                                    ShapeContext &context) {
  FailureOr<Dims> shape = context.getShape(x, rank, "x");
  if (failed(shape))
    return failure();
  if (sizes.size() + 2 != shape->size())
    return context.reject("needs an 'output_size' for each spatial axis");
  context.requireSameShape(x, indices, "'x' and 'indices'");
  shape->truncate(2);
  for (const DimExpr &size : sizes) {
    context.requireAtLeast(size, 0, "has a negative 'output_size'");
    shape->push_back(size);
  }
  return context.addResult(getElementTypeOrSelf(x), *shape);
}

static Value buildUnpooling(Tensor x, Value indices, Tensor sizes) {
  Formula &formula = x.getFormula();
  auto flatten = [&](Value images) {
    return formula.create<FlattenOp>(images, /*start_axis=*/2);
  };
  Tensor zeros =
      expand(x.scalar(0), concat({x.extent(0), x.extent(1), sizes}, 0));
  Value planes = flatten(zeros);
  Value places = flatten(indices);
  return reshape(
      formula.create<PutAlongAxisOp>(planes, places, flatten(x), /*axis=*/2),
      zeros.extents());
}

LogicalResult UnpoolOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> sizes =
      context.getIntegers(op.getOutputSize(), "output_size");
  if (failed(sizes))
    return failure();
  return inferUnpooling(op.getX(), op.getIndices(), 4, *sizes, context);
}

SmallVector<Value> UnpoolOp::decompose(Formula &formula) {
  Tensor sizes = formula(getOutputSize()).to(formula.getBuilder().getI64Type());
  return {buildUnpooling(formula(getX()), getIndices(), sizes)};
}

LogicalResult Unpool3dOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferUnpooling(op.getX(), op.getIndices(), 5,
                        Dims(ArrayRef<int64_t>(op.getOutputSize())), context);
}

SmallVector<Value> Unpool3dOp::decompose(Formula &formula) {
  return {buildUnpooling(formula(getX()), getIndices(),
                         formula.integers(getOutputSize()))};
}
