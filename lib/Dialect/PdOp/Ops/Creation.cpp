//===- Creation.cpp - Ops that make tensors -------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Creation.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Grid.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Creation.cpp.inc"

void pdop::detail::registerCreationOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Creation.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// constant, parameter
//===----------------------------------------------------------------------===//

/// A resource without data is allowed, so that IR can be kept without weights.
static LogicalResult verifyLiteral(Operation *op, ElementsAttr value) {
  if (!isa<DenseElementsAttr, DenseResourceElementsAttr>(value))
    return op->emitOpError("needs a dense value or a resource");
  auto resource = dyn_cast<DenseResourceElementsAttr>(value);
  if (resource && resource.getRawHandle().getBlob() &&
      !ConstantData::get(value))
    return op->emitOpError("has a resource that does not hold a ")
           << value.getType();
  return success();
}

LogicalResult ConstantOp::verify() { return verifyLiteral(*this, getValue()); }
LogicalResult ParameterOp::verify() { return verifyLiteral(*this, getValue()); }

LogicalResult ConstantOp::inferSymbolicShapes(ShapeContext &context) {
  return context.addResultLike(getOut());
}

LogicalResult ParameterOp::inferSymbolicShapes(ShapeContext &context) {
  return context.addResultLike(getOut());
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }
OpFoldResult ParameterOp::fold(FoldAdaptor) { return getValue(); }

//===----------------------------------------------------------------------===//
// full, full_int_array, full_with_tensor
//===----------------------------------------------------------------------===//

LogicalResult FullOp::inferShapes(Adaptor op, ShapeContext &context) {
  SmallVector<int64_t> shape = op.getShape();
  return context.addResult(op.getDtype(), Dims(shape.begin(), shape.end()));
}

OpFoldResult FullOp::fold(FoldAdaptor) {
  return makeSplat(getType(), getValue());
}

LogicalResult FullIntArrayOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(op.getDtype(),
                           {static_cast<int64_t>(op.getValueAttr().size())});
}

OpFoldResult FullIntArrayOp::fold(FoldAdaptor) {
  SmallVector<APInt> values;
  for (int64_t value : getValue())
    values.push_back(
        APInt(64, value).trunc(getDtype().getIntOrFloatBitWidth()));
  return DenseElementsAttr::get(getType(), values);
}

LogicalResult FullWithTensorOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = context.getIntegers(op.getShape(), "shape");
  if (failed(shape))
    return failure();
  context.requireEqual(product(context.getShape(op.getValue())), 1,
                       "needs one element in 'value'");
  for (const DimExpr &extent : *shape)
    context.requireAtLeast(extent, 0, "has a negative extent");
  return context.addResult(op.getDtype(), *shape);
}

SmallVector<Value> FullWithTensorOp::decompose(Formula &formula) {
  Tensor value = toScalar(formula(getValue())).to(getDtype());
  return {expand(value, formula(getShape()))};
}

//===----------------------------------------------------------------------===//
// full_like, full_batch_size_like
//===----------------------------------------------------------------------===//

LogicalResult FullLikeOp::inferShapes(Adaptor op, ShapeContext &context) {
  context.requireEqual(product(context.getShape(op.getValue())), 1,
                       "needs one element in 'value'");
  return context.addResult(
      op.getDtype().value_or(getElementTypeOrSelf(op.getX())),
      context.getShape(op.getX()));
}

SmallVector<Value> FullLikeOp::decompose(Formula &formula) {
  Tensor value = toScalar(formula(getValue())).to(getType().getElementType());
  return {expand(value, formula.create<Shape64Op>(getX()))};
}

LogicalResult FullBatchSizeLikeOp::inferShapes(Adaptor op,
                                               ShapeContext &context) {
  SmallVector<int64_t> entries = op.getShape();
  int64_t from = op.getInputDimIdx();
  int64_t to = op.getOutputDimIdx();
  if (entries.empty())
    return context.reject("has an empty 'shape'");
  if (from < 0 || from >= getRank(op.getInput()))
    return context.reject("needs 'input_dim_idx' to be an axis of 'input'");
  if (to < 0 || to >= static_cast<int64_t>(entries.size()))
    return context.reject("needs 'output_dim_idx' to be an entry of 'shape'");
  Dims shape(entries.begin(), entries.end());
  shape[to] = context.getShape(op.getInput())[from];
  return context.addResult(op.getDtype(), shape);
}

SmallVector<Value> FullBatchSizeLikeOp::decompose(Formula &formula) {
  std::vector<Tensor> extents;
  for (int64_t entry : getShape())
    extents.push_back(formula.integers(entry));
  extents[getOutputDimIdx()] = formula(getInput()).extent(getInputDimIdx());
  Tensor shape = concat(extents, 0);
  return {expand(formula.scalar(getValue(), getDtype()), shape)};
}

//===----------------------------------------------------------------------===//
// assign_value
//===----------------------------------------------------------------------===//

static Attribute convertAssignedItem(Attribute item, Type type) {
  auto integer = dyn_cast<IntegerAttr>(item);
  if (integer && integer.getType() == type)
    return integer;
  double number = integer ? integer.getValue().roundToDouble(
                                /*isSigned=*/!isa<BoolAttr>(item))
                          : cast<FloatAttr>(item).getValueAsDouble();
  return makeSplat(RankedTensorType::get({}, type), number)
      .getSplatValue<Attribute>();
}

static DenseElementsAttr getAssignedValue(AssignValueOp::Adaptor op) {
  SmallVector<Attribute> items;
  for (Attribute item : op.getValues())
    items.push_back(convertAssignedItem(item, op.getDtype()));
  return DenseElementsAttr::get(
      RankedTensorType::get(op.getShape(), op.getDtype()), items);
}

LogicalResult AssignValueOp::inferShapes(Adaptor op, ShapeContext &context) {
  SmallVector<int64_t> entries = op.getShape();
  Dims shape(entries.begin(), entries.end());
  auto count = static_cast<int64_t>(op.getValues().size());
  context.requireEqual(product(shape), count,
                       "needs one of 'values' for each element");
  std::optional<Dims> contents;
  if (isa<IntegerType>(op.getDtype()) && count <= ShapeTable::kMaxContents) {
    contents.emplace();
    for (Attribute item : op.getValues())
      contents->push_back(
          cast<IntegerAttr>(convertAssignedItem(item, op.getDtype()))
              .getValue()
              .getSExtValue());
  }
  return context.addResult(op.getDtype(), shape, contents);
}

OpFoldResult AssignValueOp::fold(FoldAdaptor) {
  return getType().hasStaticShape() ? getAssignedValue(*this) : Attribute();
}

SmallVector<Value> AssignValueOp::decompose(Formula &formula) {
  return {formula.getBuilder().create<ConstantOp>(formula.getLoc(),
                                                  getAssignedValue(*this))};
}

//===----------------------------------------------------------------------===//
// empty, empty_like
//===----------------------------------------------------------------------===//

LogicalResult EmptyOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = context.getIntegers(op.getShape(), "shape");
  if (failed(shape))
    return failure();
  for (const DimExpr &extent : *shape)
    context.requireAtLeast(extent, 0, "has a negative extent");
  return context.addResult(op.getDtype(), *shape);
}

SmallVector<Value> EmptyOp::decompose(Formula &formula) {
  return {expand(formula.scalar(0, getDtype()), formula(getShape()))};
}

LogicalResult EmptyLikeOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(
      op.getDtype().value_or(getElementTypeOrSelf(op.getX())),
      context.getShape(op.getX()));
}

SmallVector<Value> EmptyLikeOp::decompose(Formula &formula) {
  Tensor zero = formula.scalar(0, getType().getElementType());
  return {expand(zero, formula.create<Shape64Op>(getX()))};
}

//===----------------------------------------------------------------------===//
// linspace, logspace
//===----------------------------------------------------------------------===//

static LogicalResult inferSpacedShape(ValueRange scalars, Value number,
                                      Type type, ShapeContext &context) {
  for (Value scalar : scalars)
    context.requireEqual(product(context.getShape(scalar)), 1,
                         "needs one element in each operand");
  std::optional<Dims> count = context.getContents(number);
  if (!count || count->size() != 1)
    return context.reject("needs one element in 'number'");
  context.requireAtLeast(count->front(), 0, "has a negative 'number'");
  return context.addResult(type, *count);
}

/// The only element of `x`, rounded to `type` and then widened to `f64`.
static Tensor readSpacingBound(Tensor x, Type type) {
  return toScalar(x).to(type).to(Float64Type::get(type.getContext()));
}

/// Each half is counted from its own end, which makes both ends exact.
template <typename Op>
static Tensor spaceEvenly(Op op, Formula &formula) {
  Tensor start = readSpacingBound(formula(op.getStart()), op.getDtype());
  Tensor stop = readSpacingBound(formula(op.getStop()), op.getDtype());
  Tensor zero = formula.integers(0);
  Tensor one = formula.integers(1);
  Type i64 = one.getElementType();
  Tensor count = reshape(formula(op.getNumber()).to(i64), one);
  Tensor index = formula.create<ArangeOp>(zero, count, one, i64)
                     .to(start.getElementType());
  Tensor last = count.to(start.getElementType()) - 1;
  Tensor distance = stop - start;
  Tensor step = distance / maximum(last, 1);
  Tensor remaining = last - index;
  Tensor fromStart = start + step * index;
  Tensor fromStop = stop - step * remaining;
  return where(index < maximum(remaining, 1), fromStart, fromStop);
}

LogicalResult LinspaceOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferSpacedShape({op.getStart(), op.getStop()}, op.getNumber(),
                          op.getDtype(), context);
}

SmallVector<Value> LinspaceOp::decompose(Formula &formula) {
  return {spaceEvenly(*this, formula).to(getDtype())};
}

LogicalResult LogspaceOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferSpacedShape({op.getStart(), op.getStop(), op.getBase()},
                          op.getNumber(), op.getDtype(), context);
}

SmallVector<Value> LogspaceOp::decompose(Formula &formula) {
  Tensor base = readSpacingBound(formula(getBase()), getDtype());
  return {pow(base, spaceEvenly(*this, formula)).to(getDtype())};
}

//===----------------------------------------------------------------------===//
// numel, shape64
//===----------------------------------------------------------------------===//

LogicalResult NumelOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(IntegerType::get(op.getX().getContext(), 64), {},
                           Dims{product(context.getShape(op.getX()))});
}

SmallVector<Value> NumelOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  return {toScalar(x.extent(llvm::to_vector(llvm::seq(x.getRank()))))};
}

LogicalResult Shape64Op::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(IntegerType::get(op.getInput().getContext(), 64),
                           {getRank(op.getInput())},
                           context.getShape(op.getInput()));
}

OpFoldResult Shape64Op::fold(FoldAdaptor) {
  RankedTensorType input = getInput().getType();
  if (!input.hasStaticShape() || !getType().hasStaticShape())
    return {};
  return DenseElementsAttr::get(getType(), input.getShape());
}

LogicalResult ShapeOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(IntegerType::get(op.getInput().getContext(), 32),
                           {getRank(op.getInput())},
                           context.getShape(op.getInput()));
}

SmallVector<Value> ShapeOp::decompose(Formula &formula) {
  return {formula.create<Shape64Op>(getInput()).to(getType().getElementType())};
}

LogicalResult IsEmptyOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResult(IntegerType::get(op.getX().getContext(), 1), {});
}

SmallVector<Value> IsEmptyOp::decompose(Formula &formula) {
  return {equal(formula.create<NumelOp>(getX()), 0)};
}
