//===- Indexing.cpp - Ops that read at given indices ----------------------===//

#include "PdOp/Dialect/PdOp/Ops/Indexing.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Grid.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Indexing.cpp.inc"

void pdop::detail::registerIndexingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Indexing.cpp.inc"
      >();
}

Tensor pdop::onBehalfOf(Operation *composite, Tensor result) {
  Operation *op = Value(result).getDefiningOp();
  op->setLoc(FusedLoc::get(op->getContext(), {op->getLoc()},
                           composite->getName().getIdentifier()));
  return result;
}

StringRef pdop::getIndexingOpName(Operation *op) {
  if (auto origin = dyn_cast<FusedLocWith<StringAttr>>(op->getLoc()))
    return origin.getMetadata();
  return op->getName().getStringRef();
}

/// Moves negative indices past the end, so that they do not count from it.
static Tensor forbidNegative(Tensor indices, Tensor extent) {
  indices = indices.to(extent.getElementType());
  return where(indices < 0, extent, indices);
}

//===----------------------------------------------------------------------===//
// gather, index_select
//===----------------------------------------------------------------------===//

/// The picked contents of a short list, such as a shape.
static std::optional<Dims> gatherContents(Value x, Value index,
                                          ShapeTable &shapes) {
  std::optional<Dims> items = shapes.getKnownContents(x);
  std::optional<Dims> places = shapes.getKnownContents(index);
  if (!items || !places)
    return std::nullopt;
  auto size = static_cast<int64_t>(items->size());
  Dims contents;
  for (const DimExpr &place : *places) {
    std::optional<int64_t> constant = place.getConstant();
    if (!constant || *constant < -size || *constant >= size)
      return std::nullopt;
    contents.push_back((*items)[normalizeAxis(*constant, size)]);
  }
  return contents;
}

static LogicalResult addGathered(ShapeContext &context, Value x, Value index,
                                 int64_t axis) {
  FailureOr<int64_t> indexed = context.getAxis(axis, getRank(x));
  if (failed(indexed))
    return failure();
  Dims indices = context.getShape(index);
  if (indices.size() > 2)
    return context.reject("needs 'index' to be a vector or a column");
  if (indices.size() == 2)
    context.requireEqual(indices[1], 1,
                         "needs 'index' to be a vector or a column");
  Dims shape = context.getShape(x);
  if (indices.empty())
    shape.erase(shape.begin() + *indexed);
  else
    shape[*indexed] = indices[0];
  return context.addResult(getElementTypeOrSelf(x), shape,
                           gatherContents(x, index, context.getTable()));
}

LogicalResult GatherOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<int64_t> axis = context.getConstant(op.getAxis(), "axis");
  if (failed(axis))
    return failure();
  return addGathered(context, op.getX(), op.getIndex(), *axis);
}

Tensor pdop::gather(Tensor x, Tensor index, int64_t axis) {
  Formula &formula = x.getFormula();
  return formula.create<GatherOp>(x, index, formula.integers(axis));
}

LogicalResult IndexSelectOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (getRank(op.getIndex()) == 0)
    return context.reject("needs 'index' to be a vector or a column");
  return addGathered(context, op.getX(), op.getIndex(), op.getAxis());
}

SmallVector<Value> IndexSelectOp::decompose(Formula &formula) {
  return {onBehalfOf(*this,
                     gather(formula(getX()), formula(getIndex()), getAxis()))};
}

//===----------------------------------------------------------------------===//
// gather_nd
//===----------------------------------------------------------------------===//

LogicalResult GatherNdOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims shape = context.getShape(op.getIndex());
  std::optional<int64_t> depth =
      shape.empty() ? std::nullopt : shape.pop_back_val().getConstant();
  if (!depth)
    return context.reject("needs 'index' to have a static last extent");
  if (*depth > getRank(op.getX()))
    return context.reject("indexes more axes than 'x' has");
  Dims source = context.getShape(op.getX());
  llvm::append_range(shape, llvm::drop_begin(source, *depth));
  return context.addResult(getElementTypeOrSelf(op.getX()), shape);
}

//===----------------------------------------------------------------------===//
// take_along_axis, index_sample
//===----------------------------------------------------------------------===//

LogicalResult TakeAlongAxisOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t rank = getRank(op.getArr());
  FailureOr<int64_t> indexed = context.getAxis(op.getAxis(), rank);
  FailureOr<Dims> shape = context.getShape(op.getIndices(), rank, "indices");
  if (failed(indexed) || failed(shape))
    return failure();
  Dims source = context.getShape(op.getArr());
  for (int64_t axis = 0; axis < rank; ++axis)
    if (axis != *indexed)
      context.requireAtLeast(source[axis], (*shape)[axis],
                             "has 'indices' larger than 'arr' in dimension " +
                                 Twine(axis));
  return context.addResult(getElementTypeOrSelf(op.getArr()), *shape);
}

LogicalResult IndexSampleOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> source = context.getShape(op.getX(), 2, "x");
  FailureOr<Dims> shape = context.getShape(op.getIndex(), 2, "index");
  if (failed(source) || failed(shape))
    return failure();
  context.requireEqual(source->front(), shape->front(),
                       "needs a row of 'index' for each row of 'x'");
  return context.addResult(getElementTypeOrSelf(op.getX()), *shape);
}

SmallVector<Value> IndexSampleOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  Tensor index = forbidNegative(formula(getIndex()), x.extent(1));
  return {
      onBehalfOf(*this, formula.create<TakeAlongAxisOp>(x, index, /*axis=*/1))};
}

//===----------------------------------------------------------------------===//
// embedding, one_hot
//===----------------------------------------------------------------------===//

/// The rows of `table` at `ids`, which has any rank and no negative element.
static Tensor lookUpRows(Operation *composite, Tensor table, Tensor ids) {
  Tensor list =
      reshape(ids, ids.extent(llvm::to_vector(llvm::seq(ids.getRank()))));
  Tensor rows = gather(table, forbidNegative(list, table.extent(0)), 0);
  std::vector<Tensor> extents = ids.extents();
  extents.push_back(table.extent(1));
  return reshape(onBehalfOf(composite, rows), extents);
}

LogicalResult EmbeddingOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> table = context.getShape(op.getWeight(), 2, "weight");
  if (failed(table))
    return failure();
  Dims shape = context.getShape(op.getX());
  shape.push_back(table->back());
  return context.addResult(getElementTypeOrSelf(op.getWeight()), shape);
}

SmallVector<Value> EmbeddingOp::decompose(Formula &formula) {
  Tensor table = formula(getWeight());
  Tensor ids = formula(getX()).to(formula.getBuilder().getI64Type());
  if (getPaddingIdx() == -1)
    return {lookUpRows(*this, table, ids)};
  // The padding index need not be a row of the table.
  Tensor isPadding = equal(ids, static_cast<double>(getPaddingIdx()));
  Tensor rows = lookUpRows(*this, table, where(isPadding, 0, ids));
  return {where(unsqueeze(isPadding, -1), 0, rows)};
}

LogicalResult OneHotOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> classes =
      context.getIntegers(op.getNumClasses(), "num_classes");
  if (failed(classes))
    return failure();
  if (classes->size() != 1)
    return context.reject("needs one item in 'num_classes'");
  context.requireAtLeast(classes->front(), 0, "has a negative 'num_classes'");
  Dims shape = context.getShape(op.getX());
  shape.push_back(classes->front());
  return context.addResult(FloatType::getF32(op.getX().getContext()), shape);
}

SmallVector<Value> OneHotOp::decompose(Formula &formula) {
  Tensor classes = arange(formula(getNumClasses()));
  // Looking each index up among the classes checks its range.
  Tensor checked = lookUpRows(*this, unsqueeze(classes, 1), formula(getX()));
  return {equal(checked, classes).to(getType().getElementType())};
}
