//===- Stacking.cpp - Between a list and an axis --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Stacking.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Dims/SizeLimits.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Stacking.cpp.inc"

void pdop::detail::registerStackingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Stacking.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// stack
//===----------------------------------------------------------------------===//

LogicalResult StackOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getX());
  if (failed(type))
    return failure();
  int64_t rank = getRank(op.getX().front());
  FailureOr<int64_t> added = context.getAxis(op.getAxis(), rank + 1);
  if (failed(added))
    return failure();

  Dims shape = context.getShape(op.getX().front());
  for (Value part : op.getX()) {
    FailureOr<Dims> extents = context.getShape(part, rank, "x");
    if (failed(extents))
      return failure();
    for (int64_t axis = 0; axis < rank; ++axis)
      context.requireEqual((*extents)[axis], shape[axis],
                           "has tensors that differ in dimension " +
                               Twine(axis));
  }
  shape.insert(shape.begin() + *added, static_cast<int64_t>(op.getX().size()));
  return context.addResult(*type, shape,
                           rank == 0 ? joinContents(op.getX(), context)
                                     : std::nullopt);
}

SmallVector<Value> StackOp::decompose(Formula &formula) {
  std::vector<Tensor> parts;
  for (Value part : getX())
    parts.push_back(unsqueeze(formula(part), getAxis()));
  return {concat(parts, getAxis())};
}

//===----------------------------------------------------------------------===//
// unbind, unstack
//===----------------------------------------------------------------------===//

/// Adds a result for each slice of `x`. Without `count`, the extent gives it.
static LogicalResult addSlices(ShapeContext &context, Value x, int64_t axis,
                               std::optional<int64_t> count) {
  FailureOr<int64_t> removed = context.getAxis(axis, getRank(x));
  if (failed(removed))
    return failure();
  Dims shape = context.getShape(x);
  if (!count)
    count = shape[*removed].getConstant();
  if (!count)
    return context.reject("needs a static extent along 'axis'");
  if (*count < 0 || *count > kMaxListedTensors)
    return context.reject("cannot have " + Twine(*count) + " results");
  context.requireEqual(shape[*removed], *count,
                       "needs 'num' to be the extent along 'axis'");
  shape.erase(shape.begin() + *removed);

  std::optional<Dims> items = context.getContents(x);
  for (int64_t i = 0; i < *count && !context.hasFailed(); ++i)
    (void)context.addResult(getElementTypeOrSelf(x), shape,
                            items ? std::optional(Dims{(*items)[i]})
                                  : std::nullopt);
  return failure(context.hasFailed());
}

static SmallVector<Value> takeSlices(Tensor x, int64_t axis, int64_t count) {
  Formula &formula = x.getFormula();
  SmallVector<int64_t> axes{axis};
  SmallVector<Value> slices;
  for (int64_t i = 0; i < count; ++i) {
    Tensor start = formula.integers(i);
    slices.push_back(formula.create<SliceOp>(
        x, start, formula.integers(i + 1), axes,
        /*infer_flags=*/SmallVector<int64_t>(), /*decrease_axis=*/axes));
  }
  return slices;
}

LogicalResult UnbindOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addSlices(context, op.getInput(), op.getAxis(), std::nullopt);
}

SmallVector<Value> UnbindOp::decompose(Formula &formula) {
  return takeSlices(formula(getInput()), getAxis(), getNumResults());
}

LogicalResult UnstackOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addSlices(context, op.getX(), op.getAxis(), op.getNum());
}

SmallVector<Value> UnstackOp::decompose(Formula &formula) {
  return takeSlices(formula(getX()), getAxis(), getNum());
}
