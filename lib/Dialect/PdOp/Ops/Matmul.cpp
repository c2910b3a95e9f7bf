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

//===----------------------------------------------------------------------===//
// linear_v2, bilinear
//===----------------------------------------------------------------------===//

LogicalResult LinearV2Op::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  FailureOr<Dims> weight = context.getShape(op.getWeight(), 2, "weight");
  if (failed(type) || failed(weight))
    return failure();
  Dims shape = context.getShape(op.getInput());
  Dims bias = context.getShape(op.getBias());
  if (shape.empty())
    return context.reject("cannot multiply a scalar");
  if (bias.size() > 1)
    return context.reject("needs 'bias' to have rank 0 or 1");

  if (op.getTransposeWeight())
    std::swap(weight->front(), weight->back());
  context.requireEqual(shape.back(), weight->front(),
                       "has different inner dimensions");
  shape.back() = weight->back();
  if (!bias.empty() && bias.front() != 1)
    context.requireEqual(bias.front(), shape.back(),
                         "needs a bias for each column");
  return context.addResult(*type, shape);
}

SmallVector<Value> LinearV2Op::decompose(Formula &formula) {
  Tensor product = formula.create<MatmulOp>(
      getInput(), getWeight(), /*transpose_x=*/false, getTransposeWeight());
  return {product + formula(getBias())};
}

LogicalResult BilinearOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  FailureOr<Dims> x = context.getShape(op.getX(), 2, "x");
  FailureOr<Dims> y = context.getShape(op.getY(), 2, "y");
  FailureOr<Dims> weight = context.getShape(op.getWeight(), 3, "weight");
  if (failed(type) || failed(x) || failed(y) || failed(weight))
    return failure();
  context.requireEqual(x->front(), y->front(), "has different batch sizes");
  context.requireEqual(x->back(), (*weight)[1],
                       "has different inner dimensions");
  context.requireEqual(y->back(), (*weight)[2],
                       "has different inner dimensions");
  if (op.getBias()) {
    FailureOr<Dims> bias = context.getShape(op.getBias(), 2, "bias");
    if (failed(bias))
      return failure();
    context.requireEqual(bias->front(), 1, "needs one row of biases");
    context.requireEqual(bias->back(), weight->front(),
                         "needs a bias for each column");
  }
  return context.addResult(*type, {x->front(), weight->front()});
}

SmallVector<Value> BilinearOp::decompose(Formula &formula) {
  Tensor left = formula.create<MatmulOp>(getX(), getWeight());
  Tensor forms = transpose(
      reduceSum(left * formula(getY()), -1, /*keepdim=*/false), {1, 0});
  return {getBias() ? forms + formula(getBias()) : forms};
}

//===----------------------------------------------------------------------===//
// dot, mv, multi_dot
//===----------------------------------------------------------------------===//

LogicalResult DotOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  if (failed(type))
    return failure();
  Dims shape = context.getShape(op.getX());
  if (shape.size() != 1 && shape.size() != 2)
    return context.reject("needs 'x' to have rank 1 or 2");
  context.requireSameShape(op.getX(), op.getY(), "'x' and 'y'");
  shape.pop_back();
  return context.addResult(*type, shape);
}

SmallVector<Value> DotOp::decompose(Formula &formula) {
  Tensor products = formula(getX()).widened() * formula(getY()).widened();
  return {reduceSum(products, -1, /*keepdim=*/false)
              .to(getType().getElementType())};
}

LogicalResult MvOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  FailureOr<Dims> matrix = context.getShape(op.getX(), 2, "x");
  FailureOr<Dims> vector = context.getShape(op.getVec(), 1, "vec");
  if (failed(type) || failed(matrix) || failed(vector))
    return failure();
  context.requireEqual(matrix->back(), vector->front(),
                       "has different inner dimensions");
  return context.addResult(*type, {matrix->front()});
}

SmallVector<Value> MvOp::decompose(Formula &formula) {
  return {formula.create<MatmulOp>(getX(), getVec())};
}

LogicalResult MultiDotOp::inferShapes(Adaptor op, ShapeContext &context) {
  ValueRange factors = op.getX();
  if (factors.size() < 2)
    return context.reject("needs at least two tensors");
  FailureOr<Type> type = context.getElementType(factors);
  if (failed(type))
    return failure();

  Dims shape;
  for (auto [index, factor] : llvm::enumerate(factors)) {
    Dims next = context.getShape(factor);
    bool isEnd = index == 0 || index == factors.size() - 1;
    if (next.size() != 2 && !(isEnd && next.size() == 1))
      return context.reject("needs matrices, except for vectors at either end");
    if (index > 0)
      context.requireEqual(shape.pop_back_val(), next.front(),
                           "has different inner dimensions");
    llvm::append_range(shape, llvm::drop_begin(next, index > 0 ? 1 : 0));
  }
  return context.addResult(*type, shape);
}

SmallVector<Value> MultiDotOp::decompose(Formula &formula) {
  Tensor product = formula(getX().front());
  for (Value factor : getX().drop_front())
    product = formula.create<MatmulOp>(product, factor);
  return {product};
}
