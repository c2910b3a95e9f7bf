//===- Diagonal.cpp - Diagonals and triangles -----------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Diagonal.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Grid.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Diagonal.cpp.inc"

void pdop::detail::registerDiagonalOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Diagonal.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// tril, triu
//===----------------------------------------------------------------------===//

static LogicalResult addTriangle(ShapeContext &context, Value x) {
  if (getRank(x) < 2)
    return context.reject("needs 'x' to have at least rank 2");
  return context.addResultLike(x);
}

/// The diagonal that each place of the matrices in `x` is on.
static Tensor numberDiagonals(Tensor x) {
  Tensor rows = unsqueeze(arange(x.extent(-2)), 1);
  return arange(x.extent(-1)) - rows;
}

LogicalResult TrilOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addTriangle(context, op.getX());
}

SmallVector<Value> TrilOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  return {
      where(numberDiagonals(x) <= static_cast<double>(getDiagonal()), x, 0)};
}

LogicalResult TriuOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addTriangle(context, op.getX());
}

SmallVector<Value> TriuOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  return {
      where(numberDiagonals(x) >= static_cast<double>(getDiagonal()), x, 0)};
}

//===----------------------------------------------------------------------===//
// diagonal, trace
//===----------------------------------------------------------------------===//

template <typename Adaptor>
static FailureOr<Dims> getDiagonalShape(Adaptor op, ShapeContext &context) {
  int64_t rank = getRank(op.getX());
  FailureOr<int64_t> rows = context.getAxis(op.getAxis1(), rank);
  FailureOr<int64_t> columns = context.getAxis(op.getAxis2(), rank);
  if (failed(rows) || failed(columns))
    return failure();
  if (*rows == *columns)
    return context.reject("needs 'axis1' and 'axis2' to differ");
  int64_t offset = op.getOffset();
  if (!llvm::isInt<32>(offset))
    return context.reject("needs 'offset' to fit in 32 bits");

  Dims input = context.getShape(op.getX());
  Dims shape;
  for (int64_t axis = 0; axis < rank; ++axis)
    if (axis != *rows && axis != *columns)
      shape.push_back(input[axis]);
  shape.push_back(
      max(min(input[*rows] - max(-offset, 0), input[*columns] - max(offset, 0)),
          0));
  return shape;
}

LogicalResult DiagonalOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = getDiagonalShape(op, context);
  if (failed(shape))
    return failure();
  return context.addResult(getElementTypeOrSelf(op.getX()), *shape);
}

LogicalResult TraceOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = getDiagonalShape(op, context);
  if (failed(shape))
    return failure();
  shape->pop_back();
  return context.addResult(getElementTypeOrSelf(op.getX()), *shape);
}

SmallVector<Value> TraceOp::decompose(Formula &formula) {
  Tensor diagonal =
      formula.create<DiagonalOp>(getX(), getOffset(), getAxis1(), getAxis2());
  return {
      reduceSum(diagonal, -1, /*keepdim=*/false).to(diagonal.getElementType())};
}

//===----------------------------------------------------------------------===//
// diag_embed
//===----------------------------------------------------------------------===//

/// The permutation that moves the last two axes to `dim1` and `dim2`.
template <typename Op>
static SmallVector<int64_t> getEmbeddingOrder(Op op) {
  int64_t rank = getRank(op.getInput()) + 1;
  SmallVector<int64_t> order;
  int64_t next = 0;
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (axis == normalizeAxis(op.getDim1(), rank))
      order.push_back(rank - 2);
    else
      order.push_back(axis == normalizeAxis(op.getDim2(), rank) ? rank - 1
                                                                : next++);
  }
  return order;
}

LogicalResult DiagEmbedOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t rank = getRank(op.getInput()) + 1;
  FailureOr<int64_t> rows = context.getAxis(op.getDim1(), rank);
  FailureOr<int64_t> columns = context.getAxis(op.getDim2(), rank);
  if (failed(rows) || failed(columns))
    return failure();
  if (*rows == *columns || !llvm::isInt<32>(op.getOffset()))
    return context.reject(
        "needs 'dim1' and 'dim2' to differ, and 'offset' to fit in 32 bits");
  Dims shape = context.getShape(op.getInput());
  shape.append(2, shape.pop_back_val() + std::abs(op.getOffset()));
  return context.addResult(
      getElementTypeOrSelf(op.getInput()),
      Dims(applyPermutation(shape, getEmbeddingOrder(op))));
}

SmallVector<Value> DiagEmbedOp::decompose(Formula &formula) {
  Tensor x = formula(getInput());
  int64_t last = x.getRank() - 1;
  // Each element goes to its column, and is then kept only on the diagonal.
  std::vector<Tensor> margin = x.extents();
  margin.back() = formula.integers(std::abs(getOffset()));
  Tensor zeros = expand(x.scalar(0), concat(margin, 0));
  if (getOffset() != 0)
    x = getOffset() > 0 ? concat({zeros, x}, last) : concat({x, zeros}, last);
  Tensor columns = arange(x.extent(last));
  Tensor isOnDiagonal =
      equal(columns - unsqueeze(columns, 1), static_cast<double>(getOffset()));
  return {transpose(where(isOnDiagonal, unsqueeze(x, last), 0),
                    getEmbeddingOrder(*this))};
}
