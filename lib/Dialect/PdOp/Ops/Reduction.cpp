//===- Reduction.cpp - Reductions along axes ------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Reduction.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"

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

template <typename Adaptor>
static LogicalResult inferReduction(Adaptor op, ShapeContext &context,
                                    Type elementType) {
  FailureOr<SmallVector<int64_t>> listed =
      context.getConstants(op.getAxis(), "axis");
  if (failed(listed))
    return failure();
  int64_t rank = getRank(op.getX());
  for (int64_t axis : *listed)
    if (failed(context.getAxis(axis, std::max<int64_t>(rank, 1))))
      return failure();

  Dims shape = context.getShape(op.getX());
  SmallVector<int64_t> axes = resolveReducedAxes(*listed, rank);
  for (int64_t axis : llvm::reverse(axes)) {
    if (op.getKeepdim())
      shape[axis] = 1;
    else
      shape.erase(shape.begin() + axis);
  }
  return context.addResult(elementType, shape);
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
