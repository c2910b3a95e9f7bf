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

template <typename Op>
using ReduceAllFlag = decltype(std::declval<Op>().getReduceAll());

/// Some ops have a flag that overrides their list of axes.
template <typename Op>
static SmallVector<int64_t> getListedAxes(Op op, SmallVector<int64_t> listed) {
  if constexpr (llvm::is_detected<ReduceAllFlag, Op>::value)
    if (op.getReduceAll())
      listed.clear();
  return listed;
}

template <typename Op>
static SmallVector<int64_t> getNormAxes(Op op) {
  return op.getAsvector() ? SmallVector<int64_t>()
                          : SmallVector<int64_t>{op.getAxis()};
}

static SmallVector<int64_t> permuteListedAxes(ArrayRef<int64_t> axes,
                                              Layout target) {
  return llvm::map_to_vector(
      axes, [&](int64_t axis) { return permuteAxis(axis, target); });
}

/// Whether `x` is an image whose other axes stay in order when it goes to NHWC.
static bool leavesNoLayout(Value x, ArrayRef<int64_t> reduced) {
  SmallVector<int64_t> kept = getPermutationTo(Layout::NHWC);
  if (getRank(x) != static_cast<int64_t>(kept.size()))
    return false;
  llvm::erase_if(
      kept, [&](int64_t axis) { return llvm::is_contained(reduced, axis); });
  return llvm::is_sorted(kept);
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
                                    Type elementType, bool keepdim) {
  FailureOr<SmallVector<int64_t>> listed =
      context.getConstants(op.getAxis(), "axis");
  if (failed(listed))
    return failure();
  return inferReducedShape(op.getX(), getListedAxes(op, *listed), keepdim,
                           context, elementType);
}

template <typename Adaptor>
static LogicalResult inferReduction(Adaptor op, ShapeContext &context) {
  return inferReduction(op, context, getElementTypeOrSelf(op.getX()),
                        op.getKeepdim());
}

/// For an op whose axes are an attribute.
template <typename Adaptor>
static LogicalResult inferListReduction(Adaptor op, ShapeContext &context,
                                        Type elementType) {
  return inferReducedShape(op.getX(), getListedAxes(op, op.getAxis()),
                           op.getKeepdim(), context, elementType);
}

LogicalResult SumOp::inferShapes(Adaptor op, ShapeContext &context) {
  Type type = getElementTypeOrSelf(op.getX());
  if (type.isInteger(1) || type.isInteger(32))
    type = IntegerType::get(type.getContext(), 64);
  return inferReduction(op, context, op.getDtype().value_or(type),
                        op.getKeepdim());
}

LogicalResult MaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferReduction(op, context);
}

LogicalResult MinOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferReduction(op, context);
}

LogicalResult ProdOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferReduction(op, context);
}

LogicalResult MeanOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferReduction(op, context);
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
// any, all, amax, amin and logsumexp
//===----------------------------------------------------------------------===//

LogicalResult AnyOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferListReduction(op, context,
                            IntegerType::get(op.getX().getContext(), 1));
}

SmallVector<Value> AnyOp::decompose(Formula &formula) {
  Tensor isTrue = formula(getX()).to(getType().getElementType());
  return {reduceSum(isTrue, getAxis(), getKeepdim()) > 0};
}

LogicalResult AllOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferListReduction(op, context,
                            IntegerType::get(op.getX().getContext(), 1));
}

SmallVector<Value> AllOp::decompose(Formula &formula) {
  Tensor isFalse = logicalNot(formula(getX()).to(getType().getElementType()));
  return {equal(reduceSum(isFalse, getAxis(), getKeepdim()), 0)};
}

LogicalResult AmaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferListReduction(op, context, getElementTypeOrSelf(op.getX()));
}

SmallVector<Value> AmaxOp::decompose(Formula &formula) {
  return {reduceMax(formula(getX()), getAxis(), getKeepdim())};
}

LogicalResult AminOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferListReduction(op, context, getElementTypeOrSelf(op.getX()));
}

SmallVector<Value> AminOp::decompose(Formula &formula) {
  return {reduceMin(formula(getX()), getAxis(), getKeepdim())};
}

LogicalResult LogsumexpOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferListReduction(op, context, getElementTypeOrSelf(op.getX()));
}

SmallVector<Value> LogsumexpOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  SmallVector<int64_t> axes = getReducedAxes();
  Tensor peak = reduceMax(x, axes);
  Tensor result = peak + log(reduceSum(exp(x - peak), axes));
  // Each of the axes has one element left, so this only drops them.
  if (!getKeepdim())
    result = reduceMax(result, axes, /*keepdim=*/false);
  return {result.to(getType().getElementType())};
}

//===----------------------------------------------------------------------===//
// argmax and argmin
//===----------------------------------------------------------------------===//

template <typename Adaptor>
static LogicalResult inferArgExtremum(Adaptor op, ShapeContext &context) {
  SmallVector<int64_t> listed;
  if (!op.getFlatten()) {
    FailureOr<SmallVector<int64_t>> axis =
        context.getConstants(op.getAxis(), "axis");
    if (failed(axis))
      return failure();
    if (axis->size() != 1)
      return context.reject("needs one axis");
    listed = *axis;
  }
  Dims shape = context.getShape(op.getX());
  for (int64_t axis : resolveReducedAxes(listed, getRank(op.getX())))
    context.requireAtLeast(shape[axis], 1, "has no element to choose");
  return inferReducedShape(op.getX(), listed, op.getKeepdims(), context,
                           op.getDtype());
}

LogicalResult ArgmaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferArgExtremum(op, context);
}

LogicalResult ArgminOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferArgExtremum(op, context);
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
// p_norm and frobenius_norm
//===----------------------------------------------------------------------===//

LogicalResult PNormOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferReducedShape(op.getX(), getNormAxes(op), op.getKeepdim(), context,
                           getElementTypeOrSelf(op.getX()));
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

LogicalResult FrobeniusNormOp::inferShapes(Adaptor op, ShapeContext &context) {
  Type type = getElementTypeOrSelf(op.getX());
  if (!isa<FloatType>(type))
    return context.reject("needs a tensor of floats");
  return inferReduction(op, context, type, op.getKeepDim());
}

SmallVector<Value> FrobeniusNormOp::decompose(Formula &formula) {
  return {
      buildNorm(formula(getX()).widened(), 2, getReducedAxes(), getKeepDim())
          .to(getType().getElementType())};
}
