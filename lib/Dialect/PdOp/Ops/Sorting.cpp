//===- Sorting.cpp - Ops that put elements in order -----------------------===//

#include "PdOp/Dialect/PdOp/Ops/Sorting.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Indexing.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Sorting.cpp.inc"

void pdop::detail::registerSortingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Sorting.cpp.inc"
      >();
}

/// Adds the values and indices of the first `count` elements along `axis`.
/// Without a count, that is all of them.
static LogicalResult addRanked(ShapeContext &context, Value x, int64_t axis,
                               std::optional<DimExpr> count,
                               bool keepsAxis = true) {
  Dims shape = context.getShape(x);
  FailureOr<int64_t> sorted =
      context.getAxis(axis, std::max<int64_t>(getRank(x), 1));
  if (failed(sorted))
    return failure();
  if (count)
    context.requireAtLeast(shape.empty() ? DimExpr(1) : shape[*sorted], *count,
                           "has fewer than 'k' elements along its axis");
  if (!shape.empty() && !keepsAxis)
    shape.erase(shape.begin() + *sorted);
  else if (!shape.empty() && count)
    shape[*sorted] = *count;
  (void)context.addResult(getElementTypeOrSelf(x), shape);
  return context.addResult(IntegerType::get(x.getContext(), 64), shape);
}

LogicalResult TopkOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> k = context.getIntegers(op.getK(), "k");
  if (failed(k))
    return failure();
  if (k->size() != 1)
    return context.reject("needs one item in 'k'");
  context.requireAtLeast(k->front(), getRank(op.getX()) == 0 ? 1 : 0,
                         "has a 'k' that is too small");
  return addRanked(context, op.getX(), op.getAxis(), k->front());
}

static SmallVector<Value> buildTopk(Tensor x, Tensor k, int64_t axis,
                                    bool largest) {
  Formula &formula = x.getFormula();
  auto op = formula.getBuilder().create<TopkOp>(
      formula.getLoc(), Value(x), Value(k), axis, largest, /*sorted=*/true);
  return {op.getOut(), op.getIndices()};
}

LogicalResult ArgsortOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addRanked(context, op.getX(), op.getAxis(), std::nullopt);
}

SmallVector<Value> ArgsortOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  Tensor count = x.getRank() == 0 ? formula.integers(1) : x.extent(getAxis());
  return buildTopk(x, count, getAxis(), getDescending());
}

LogicalResult KthvalueOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (op.getK() < 1)
    return context.reject("has a 'k' that is too small");
  int64_t rank = getRank(op.getX());
  if (rank > 0 && succeeded(context.getAxis(op.getAxis(), rank)))
    context.requireAtLeast(
        context.getShape(op.getX())[normalizeAxis(op.getAxis(), rank)],
        op.getK(), "has fewer than 'k' elements along its axis");
  return addRanked(context, op.getX(), op.getAxis(),
                   DimExpr(rank == 0 ? op.getK() : 1), op.getKeepdim());
}

SmallVector<Value> KthvalueOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  Tensor k = formula.integers(getK());
  SmallVector<Value> results = buildTopk(x, k, getAxis(), /*largest=*/false);
  if (x.getRank() == 0)
    return results;
  int64_t axis = normalizeAxis(getAxis(), x.getRank());
  for (Value &result : results) {
    Tensor last = slice(formula(result), axis, formula.integers(getK() - 1), k);
    result = getKeepdim()
                 ? last
                 : formula.create<SqueezeOp>(last, formula.integers(axis));
  }
  return results;
}

LogicalResult SearchsortedOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims rows = context.getShape(op.getSortedSequence());
  Dims shape = context.getShape(op.getValues());
  constexpr const char *kProblem =
      "needs one sorted row, or one for each row of 'values'";
  if (rows.empty() || (rows.size() > 1 && rows.size() != shape.size()))
    return context.reject(kProblem);
  for (size_t axis = 0; axis + 1 < rows.size(); ++axis)
    context.requireEqual(rows[axis], shape[axis], kProblem);
  return context.addResult(
      IntegerType::get(op.getValues().getContext(), op.getOutInt32() ? 32 : 64),
      shape);
}

//===----------------------------------------------------------------------===//
// median, nanmedian
//===----------------------------------------------------------------------===//

/// For each axis, whether the median is taken along it.
template <typename Op>
static SmallVector<bool> markMedianAxes(Op op) {
  int64_t rank = getRank(op.getX());
  SmallVector<bool> marks(rank, op.getAxis().empty());
  if (rank > 0)
    for (int64_t axis : op.getAxis())
      marks[normalizeAxis(axis, rank)] = true;
  return marks;
}

template <typename Adaptor>
static LogicalResult inferMedian(Adaptor op, ShapeContext &context) {
  for (int64_t axis : op.getAxis())
    if (failed(context.getAxis(axis, std::max<int64_t>(getRank(op.getX()), 1))))
      return failure();
  Dims shape;
  for (auto [extent, isReduced] :
       llvm::zip_equal(context.getShape(op.getX()), markMedianAxes(op))) {
    if (isReduced)
      context.requireAtLeast(extent, 1, "has no elements along its axes");
    if (!isReduced || op.getKeepdim())
      shape.push_back(isReduced ? 1 : extent);
  }
  (void)context.addResult(getElementTypeOrSelf(op.getX()), shape);
  if (op.getMode() == "avg")
    shape.push_back(2);
  return context.addResult(IntegerType::get(op.getX().getContext(), 64), shape);
}

template <typename Op>
static SmallVector<Value> buildMedian(Op op, Formula &formula, bool skipsNaN) {
  Tensor x = formula(op.getX());
  SmallVector<bool> isReduced = markMedianAxes(op);
  auto order = llvm::to_vector(llvm::seq<int64_t>(x.getRank()));
  auto *reduced =
      std::stable_partition(order.begin(), order.end(),
                            [&](int64_t axis) { return !isReduced[axis]; });
  std::vector<Tensor> shape;
  for (int64_t axis = 0; axis < x.getRank(); ++axis)
    if (!isReduced[axis] || op.getKeepdim())
      shape.push_back(isReduced[axis] ? formula.integers(1) : x.extent(axis));
  Tensor length = x.extent(ArrayRef(reduced, order.end()));
  Tensor rows = reshape(transpose(x, order),
                        {x.extent(ArrayRef(order.begin(), reduced)), length});

  // NaNs sort last, in the order that they came in.
  SmallVector<Value> sorted = buildTopk(rows, length, 1, /*largest=*/false);
  Tensor numbers = reduceSum(equal(rows, rows), 1);
  bool isMean = op.getMode() == "avg";
  Tensor middle = floorDivide(maximum(numbers - 1, 0), 2);
  if (isMean)
    middle = concat({middle, floorDivide(numbers, 2)}, 1);
  if (!skipsNaN)
    middle = where(numbers < length, numbers, middle);
  Tensor values = formula.create<TakeAlongAxisOp>(sorted[0], middle, 1);
  Tensor indices = formula.create<TakeAlongAxisOp>(sorted[1], middle, 1);
  if (skipsNaN)
    indices = where(numbers > 0, indices, -1);
  if (isMean)
    values = where(equal(numbers % 2, 0), reduceMean(values, 1),
                   reduceMax(values, 1));
  values = reshape(values, shape);
  if (isMean)
    shape.push_back(formula.integers(2));
  return {values, reshape(indices, shape)};
}

LogicalResult MedianOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferMedian(op, context);
}

SmallVector<Value> MedianOp::decompose(Formula &formula) {
  return buildMedian(*this, formula, /*skipsNaN=*/false);
}

LogicalResult NanmedianOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferMedian(op, context);
}

SmallVector<Value> NanmedianOp::decompose(Formula &formula) {
  return buildMedian(*this, formula, /*skipsNaN=*/true);
}
