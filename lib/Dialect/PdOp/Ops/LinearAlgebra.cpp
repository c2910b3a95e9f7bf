//===- LinearAlgebra.cpp - Inverses, distances and norms of matrices ------===//

#include "PdOp/Dialect/PdOp/Ops/LinearAlgebra.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Reduction.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/LinearAlgebra.cpp.inc"

void pdop::detail::registerLinearAlgebraOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/LinearAlgebra.cpp.inc"
      >();
}

LogicalResult InverseOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims shape = context.getShape(op.getX());
  constexpr const char *kProblem = "needs square matrices";
  if (shape.size() < 2)
    return context.reject(kProblem);
  context.requireEqual(shape.back(), shape[shape.size() - 2], kProblem);
  return context.addResultLike(op.getX());
}

LogicalResult DistOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  if (failed(type))
    return failure();
  context.broadcastOperands(op.getOperands());
  return context.addResult(*type, {});
}

SmallVector<Value> DistOp::decompose(Formula &formula) {
  Tensor difference =
      formula.create<FlattenOp>(formula(getX()) - formula(getY()));
  return {formula.create<PNormOp>(difference, getP(), /*axis=*/0)};
}

LogicalResult NormOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<int64_t> axis = context.getAxis(op.getAxis(), getRank(op.getX()));
  if (failed(axis))
    return failure();
  Dims shape = context.getShape(op.getX());
  shape[*axis] = 1;
  (void)context.addResultLike(op.getX());
  return context.addResult(getElementTypeOrSelf(op.getX()), shape);
}

SmallVector<Value> NormOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  Tensor norm = sqrt(reduceSum(x * x, getAxis()) + getEpsilon());
  Type type = getElementTypeOrSelf(getX());
  return {(x / norm).to(type), norm.to(type)};
}

LogicalResult SpectralNormOp::inferShapes(Adaptor op, ShapeContext &context) {
  constexpr int64_t kMaxIterations = 100;
  Dims shape = context.getShape(op.getWeight());
  if (failed(context.getElementType(op.getOperands())))
    return failure();
  if (shape.size() < 2 || (op.getDim() != 0 && op.getDim() != 1) ||
      op.getPowerIters() > kMaxIterations)
    return context.reject("needs at least a matrix, a 'dim' of 0 or 1, and at "
                          "most 100 'power_iters'");
  std::swap(shape.front(), shape[op.getDim()]);
  constexpr const char *kProblem = "needs 'u' and 'v' to match 'weight'";
  context.requireEqual(product(context.getShape(op.getU())), shape.front(),
                       kProblem);
  context.requireEqual(product(context.getShape(op.getV())),
                       product(ArrayRef(shape).drop_front()), kProblem);
  return context.addResultLike(op.getWeight());
}

SmallVector<Value> SpectralNormOp::decompose(Formula &formula) {
  Tensor weight = formula(getWeight()).widened();
  auto order = llvm::to_vector(llvm::seq<int64_t>(weight.getRank()));
  std::swap(order.front(), order[getDim()]);
  Tensor matrix =
      formula.create<FlattenOp>(transpose(weight, order), /*start_axis=*/1);
  Tensor u = unsqueeze(formula.create<FlattenOp>(getU()), 1).widened();
  Tensor v = formula.create<FlattenOp>(getV()).widened();
  auto normalize = [&](Tensor vector) {
    return vector / (sqrt(reduceSum(vector * vector, {})) + getEps());
  };
  for (int64_t step = 0; step < getPowerIters(); ++step) {
    v = normalize(reduceSum(matrix * u, 0));
    u = normalize(reduceSum(matrix * v, 1));
  }
  Tensor sigma = reduceSum(u * reduceSum(matrix * v, 1), {}, /*keepdim=*/false);
  return {(weight / sigma).to(getType().getElementType())};
}
