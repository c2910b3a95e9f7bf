//===- Binary.cpp - Elementwise ops on several tensors --------------------===//

#include "PdOp/Dialect/PdOp/Ops/Binary.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Binary.cpp.inc"

void pdop::detail::registerBinaryOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Binary.cpp.inc"
      >();
}

using ContentsRule = function_ref<DimExpr(const DimExpr &, const DimExpr &)>;

/// `combine` gives the contents of a result that may be used as a shape.
static LogicalResult inferBinary(ValueRange operands, ShapeContext &context,
                                 ContentsRule combine = nullptr) {
  FailureOr<Type> type = context.getElementType(operands);
  if (failed(type))
    return failure();
  Dims shape = context.broadcastOperands(operands);
  if (!combine || context.hasFailed() || shape.size() > 1)
    return context.addResult(*type, shape);

  std::optional<Dims> x = context.getContents(operands[0]);
  std::optional<Dims> y = context.getContents(operands[1]);
  if (!x || !y)
    return context.addResult(*type, shape);
  Dims contents;
  for (int64_t i = 0, end = product(shape).getOffset(); i < end; ++i)
    contents.push_back(combine((*x)[i % x->size()], (*y)[i % y->size()]));
  return context.addResult(*type, shape, contents);
}

LogicalResult AddOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context, std::plus<>());
}

LogicalResult SubtractOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context, std::minus<>());
}

LogicalResult MultiplyOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context, std::multiplies<>());
}

LogicalResult DivideOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context);
}

LogicalResult MaximumOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context, pdop::max);
}

LogicalResult MinimumOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context, pdop::min);
}

LogicalResult FMaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context, pdop::max);
}

LogicalResult FMinOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context, pdop::min);
}

LogicalResult ElementwisePowOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context);
}

LogicalResult TruncDivideOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context);
}

LogicalResult CopySignOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context);
}

LogicalResult Atan2Op::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  if (failed(type))
    return failure();
  return context.addResult(
      isa<FloatType>(*type) ? *type : Float64Type::get(type->getContext()),
      context.broadcastOperands(op.getOperands()));
}

/// Symbolic division is defined only for positive divisors.
static LogicalResult inferDivision(ValueRange operands, ShapeContext &context,
                                   ContentsRule combine) {
  std::optional<Dims> divisors = context.getContents(operands[1]);
  auto isPositive = [&](const DimExpr &divisor) {
    return context.getTable().simplify(divisor).getRange().min > 0;
  };
  if (divisors && llvm::all_of(*divisors, isPositive))
    return inferBinary(operands, context, combine);
  return inferBinary(operands, context);
}

LogicalResult FloorDivideOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferDivision(
      op.getOperands(), context,
      [](const DimExpr &x, const DimExpr &y) { return floorDiv(x, y); });
}

LogicalResult RemainderOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferDivision(
      op.getOperands(), context,
      [](const DimExpr &x, const DimExpr &y) { return mod(x, y); });
}

/// Whether `op`'s second operand is `neutral` throughout and broadcasts
/// nothing.
static bool leavesFirstOperand(Operation *op, Attribute second,
                               double neutral) {
  auto constant = dyn_cast_if_present<DenseFPElementsAttr>(second);
  return constant && constant.getNumElements() == 1 &&
         constant.getSplatValue<APFloat>().convertToDouble() == neutral &&
         op->getOperand(0).getType() == op->getResult(0).getType();
}

OpFoldResult AddOp::fold(FoldAdaptor op) {
  return foldFloats(op.getX(), op.getY(), getType(), std::plus<>());
}

OpFoldResult SubtractOp::fold(FoldAdaptor op) {
  return foldFloats(op.getX(), op.getY(), getType(), std::minus<>());
}

OpFoldResult MultiplyOp::fold(FoldAdaptor op) {
  if (leavesFirstOperand(*this, op.getY(), 1))
    return getX();
  return foldFloats(op.getX(), op.getY(), getType(), std::multiplies<>());
}

OpFoldResult DivideOp::fold(FoldAdaptor op) {
  if (leavesFirstOperand(*this, op.getY(), 1))
    return getX();
  return foldFloats(op.getX(), op.getY(), getType(), std::divides<>());
}

OpFoldResult MaximumOp::fold(FoldAdaptor op) {
  return foldFloats(op.getX(), op.getY(), getType(), [](double x, double y) {
    return std::isnan(x) || x > y ? x : y;
  });
}

OpFoldResult MinimumOp::fold(FoldAdaptor op) {
  return foldFloats(op.getX(), op.getY(), getType(), [](double x, double y) {
    return std::isnan(x) || x < y ? x : y;
  });
}

OpFoldResult FMaxOp::fold(FoldAdaptor op) {
  return foldFloats(op.getX(), op.getY(), getType(),
                    [](double x, double y) { return std::fmax(x, y); });
}

OpFoldResult FMinOp::fold(FoldAdaptor op) {
  return foldFloats(op.getX(), op.getY(), getType(),
                    [](double x, double y) { return std::fmin(x, y); });
}

OpFoldResult ElementwisePowOp::fold(FoldAdaptor op) {
  return foldFloats(op.getX(), op.getY(), getType(),
                    [](double x, double y) { return std::pow(x, y); });
}

//===----------------------------------------------------------------------===//
// Composite ops
//===----------------------------------------------------------------------===//

LogicalResult HeavisideOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context);
}

SmallVector<Value> HeavisideOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  Tensor step = (x > 0).to(x.getElementType());
  return {where(equal(x, 0), formula(getY()), step)};
}

LogicalResult LerpOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op.getOperands(), context);
}

unsigned LerpOp::getNumLayoutOperands() { return 3; }

SmallVector<Value> LerpOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  Tensor y = formula(getY()).widened();
  Tensor weight = formula(getWeight()).widened();
  return {(x + weight * (y - x)).to(getType().getElementType())};
}

LogicalResult AddNOp::inferShapes(Adaptor op, ShapeContext &context) {
  ValueRange inputs = op.getInputs();
  if (failed(context.getElementType(inputs)))
    return failure();
  for (Value input : inputs.drop_front())
    context.requireSameShape(inputs.front(), input, "its inputs");
  return context.addResultLike(inputs.front());
}

unsigned AddNOp::getNumLayoutOperands() { return getInputs().size(); }

SmallVector<Value> AddNOp::decompose(Formula &formula) {
  Tensor sum = formula(getInputs().front()).widened();
  for (Value input : getInputs().drop_front())
    sum = sum + formula(input).widened();
  return {sum.to(getType().getElementType())};
}
