//===- Reduction.cpp - Reductions along axes ------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Reduction.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

static SmallVector<int64_t> resolveReducedAxes(ArrayRef<int64_t> listed,
                                               int64_t rank) {
  SmallVector<int64_t> axes;
  for (int64_t axis = 0; axis < rank; ++axis)
    if (listed.empty() || llvm::is_contained(listed, axis) ||
        llvm::is_contained(listed, axis - rank))
      axes.push_back(axis);
  return axes;
}

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Reduction.cpp.inc"

void pdop::detail::registerReductionOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Reduction.cpp.inc"
      >();
}

static LogicalResult inferReducedShape(Value x, ArrayRef<int64_t> listed,
                                       bool keepdim, ShapeContext &context,
                                       Type elementType) {
  int64_t rank = getRank(x);
  for (int64_t axis : listed)
    if (failed(context.getAxis(axis, std::max<int64_t>(rank, 1))))
      return failure();

  Dims shape = context.getShape(x);
  SmallVector<int64_t> axes = resolveReducedAxes(listed, rank);
  for (int64_t axis : llvm::reverse(axes)) {
    if (keepdim)
      shape[axis] = 1;
    else
      shape.erase(shape.begin() + axis);
  }
  return context.addResult(elementType, shape);
}

/// For an op whose axes are an operand.
template <typename Adaptor>
static LogicalResult inferReduction(Adaptor op, ShapeContext &context,
                                    Type elementType) {
  FailureOr<SmallVector<int64_t>> listed =
      context.getConstants(op.getAxis(), "axis");
  if (failed(listed))
    return failure();
  return inferReducedShape(op.getX(), *listed, op.getKeepdim(), context,
                           elementType);
}

LogicalResult SumOp::inferShapes(Adaptor op, ShapeContext &context) {
  Type type = getElementTypeOrSelf(op.getX());
  if (type.isInteger(1) || type.isInteger(32))
    type = IntegerType::get(type.getContext(), 64);
  return inferReduction(op, context, op.getDtype().value_or(type));
}

LogicalResult MaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferReduction(op, context, getElementTypeOrSelf(op.getX()));
}

LogicalResult MinOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferReduction(op, context, getElementTypeOrSelf(op.getX()));
}

LogicalResult MeanOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferReduction(op, context, getElementTypeOrSelf(op.getX()));
}

SmallVector<Value> MeanOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  if (!isa<FloatType>(x.getElementType()))
    x = x.to(formula.getBuilder().getF64Type());
  SmallVector<int64_t> axes = getReducedAxes();
  Tensor count = toScalar(x.extent(axes)).to(x.getElementType());
  return {(reduceSum(x, axes, getKeepdim()) / count)
              .to(getType().getElementType())};
}

//===----------------------------------------------------------------------===//
// any
//===----------------------------------------------------------------------===//

LogicalResult AnyOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferReducedShape(op.getX(), op.getAxis(), op.getKeepdim(), context,
                           IntegerType::get(op.getX().getContext(), 1));
}

bool AnyOp::canChangeLayout() { return getKeepdim(); }

void AnyOp::changeLayout(OpBuilder &, Layout target) {
  setAxis(llvm::map_to_vector(
      getAxis(), [&](int64_t axis) { return permuteAxis(axis, target); }));
}

SmallVector<Value> AnyOp::decompose(Formula &formula) {
  Tensor isTrue = formula(getX()).to(getType().getElementType());
  return {reduceSum(isTrue, getAxis(), getKeepdim()) > 0};
}

//===----------------------------------------------------------------------===//
// mean_all and squared_l2_norm
//===----------------------------------------------------------------------===//

LogicalResult MeanAllOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(getElementTypeOrSelf(op.getX()), Dims());
}

SmallVector<Value> MeanAllOp::decompose(Formula &formula) {
  return {reduceMean(formula(getX()), {}, /*keepdim=*/false)};
}

LogicalResult SquaredL2NormOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(getElementTypeOrSelf(op.getX()), {DimExpr(1)});
}

SmallVector<Value> SquaredL2NormOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  Tensor sum = reduceSum(x * x, {}, /*keepdim=*/false);
  return {unsqueeze(sum, 0).to(getType().getElementType())};
}

//===----------------------------------------------------------------------===//
// p_norm
//===----------------------------------------------------------------------===//

template <typename Op>
static SmallVector<int64_t> getNormAxes(Op op) {
  return op.getAsvector() ? SmallVector<int64_t>()
                          : SmallVector<int64_t>{op.getAxis()};
}

LogicalResult PNormOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferReducedShape(op.getX(), getNormAxes(op), op.getKeepdim(), context,
                           getElementTypeOrSelf(op.getX()));
}

bool PNormOp::canChangeLayout() { return getKeepdim(); }

void PNormOp::changeLayout(OpBuilder &, Layout target) {
  if (!getAsvector())
    setAxis(permuteAxis(getAxis(), target));
}

static Tensor buildNorm(Tensor x, double order, ArrayRef<int64_t> axes,
                        bool keepdim) {
  auto sum = [&](Tensor terms) { return reduceSum(terms, axes, keepdim); };
  if (order == 0)
    return sum(notEqual(x, 0));
  if (order == 1)
    return sum(abs(x));
  if (order == 2)
    return sqrt(sum(x * x));
  if (!std::isinf(order))
    return pow(sum(pow(abs(x), order)), 1 / order);
  if (order < 0)
    return reduceMin(abs(x), axes, keepdim);
  // The greatest of no elements is minus infinity, but their norm is 0.
  return maximum(reduceMax(abs(x), axes, keepdim), 0);
}

SmallVector<Value> PNormOp::decompose(Formula &formula) {
  return {buildNorm(formula(getX()).widened(), getPorder(), getNormAxes(*this),
                    getKeepdim())
              .to(getType().getElementType())};
}
