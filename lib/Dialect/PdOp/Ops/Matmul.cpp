//===- Matmul.cpp - Matrix products ---------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Matmul.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Matmul.cpp.inc"

void pdop::detail::registerMatmulOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Matmul.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// matmul
//===----------------------------------------------------------------------===//

LogicalResult MatmulOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  if (failed(type))
    return failure();
  Dims x = context.getShape(op.getX());
  Dims y = context.getShape(op.getY());
  if (x.empty() || y.empty())
    return context.reject("cannot multiply a scalar");

  // Put the contracted dimension last in both.
  if (x.size() > 1 && op.getTransposeX())
    std::swap(x.back(), x[x.size() - 2]);
  if (y.size() > 1 && !op.getTransposeY())
    std::swap(y.back(), y[y.size() - 2]);
  context.requireEqual(x.back(), y.back(), "has different inner dimensions");

  Dims shape = context.broadcastOperands(op.getOperands(), /*ignored=*/2);
  for (const Dims &operand : {x, y})
    if (operand.size() > 1)
      shape.push_back(operand[operand.size() - 2]);
  return context.addResult(*type, shape);
}

std::optional<ChannelAxes> MatmulOp::getOutputChannelAxes() {
  int64_t rank = getRank(getY());
  if (rank < 2)
    return std::nullopt;
  return ChannelAxes{rank - (getTransposeY() ? 2 : 1), getType().getRank() - 1};
}

//===----------------------------------------------------------------------===//
// bmm, addmm, baddbmm
//===----------------------------------------------------------------------===//

/// The shape of a product of operands of `rank`, which do not broadcast.
static FailureOr<Dims> getProductShape(ShapeContext &context, Value x, Value y,
                                       int64_t rank) {
  FailureOr<Dims> left = context.getShape(x, rank, "x");
  FailureOr<Dims> right = context.getShape(y, rank, "y");
  if (failed(left) || failed(right))
    return failure();
  if (rank == 3)
    context.requireEqual(left->front(), right->front(),
                         "has different batch sizes");
  context.requireEqual(left->back(), (*right)[rank - 2],
                       "has different inner dimensions");
  left->back() = right->back();
  return left;
}

LogicalResult BmmOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  FailureOr<Dims> shape = getProductShape(context, op.getX(), op.getY(), 3);
  if (failed(type) || failed(shape))
    return failure();
  return context.addResult(*type, *shape);
}

SmallVector<Value> BmmOp::decompose(Formula &formula) {
  return {formula.create<MatmulOp>(getX(), getY())};
}

static Dims dropRows(Dims shape) {
  shape.erase(shape.end() - 2);
  return shape;
}

template <typename Adaptor>
static LogicalResult inferAddProduct(Adaptor op, ShapeContext &context,
                                     int64_t rank) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  FailureOr<Dims> shape = getProductShape(context, op.getX(), op.getY(), rank);
  if (failed(type) || failed(shape))
    return failure();
  if (!llvm::is_contained({rank - 1, rank}, getRank(op.getInput())))
    return context.reject("needs 'input' to have rank " + Twine(rank - 1) +
                          " or " + Twine(rank));
  context.expandOperand(op.getInput(), getRank(op.getInput()) == rank
                                           ? *shape
                                           : dropRows(*shape));
  return context.addResult(*type, *shape);
}

template <typename Op>
static Value decomposeAddProduct(Op op, Formula &formula) {
  Tensor x = formula(op.getX()).widened();
  Tensor sum = formula.create<MatmulOp>(x, formula(op.getY()).widened());
  if (op.getAlpha() == 0)
    sum = formula.create<FullLikeOp>(sum, sum.scalar(0), TypeAttr());
  else
    sum = sum * op.getAlpha();
  if (op.getBeta() != 0) {
    Tensor input = formula(op.getInput()).widened();
    if (input.getRank() < sum.getRank())
      input = unsqueeze(input, -2);
    sum = sum + input * op.getBeta();
  }
  return sum.to(op.getType().getElementType());
}

LogicalResult AddmmOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferAddProduct(op, context, 2);
}

SmallVector<Value> AddmmOp::decompose(Formula &formula) {
  return {decomposeAddProduct(*this, formula)};
}

LogicalResult BaddbmmOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferAddProduct(op, context, 3);
}

SmallVector<Value> BaddbmmOp::decompose(Formula &formula) {
  return {decomposeAddProduct(*this, formula)};
}
