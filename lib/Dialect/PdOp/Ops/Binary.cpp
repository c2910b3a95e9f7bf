//===- Binary.cpp - Elementwise ops on several tensors --------------------===//

#include "PdOp/Dialect/PdOp/Ops/Binary.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "PdOp/Dims/SizeLimits.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

//===----------------------------------------------------------------------===//
// Alignment
//===----------------------------------------------------------------------===//

/// The position of the operand of lower rank.
static unsigned getShorterOperand(ValueRange operands) {
  return getRank(operands[0]) < getRank(operands[1]) ? 0 : 1;
}

/// How many dimensions of the longer operand come after the shorter one's. A
/// negative `axis` counts back from where the two end together.
static int64_t countTrailingAxes(ValueRange operands, int64_t axis) {
  int64_t excess = std::abs(getRank(operands[0]) - getRank(operands[1]));
  return axis < 0 ? -(axis + 1) : excess - axis;
}

static LogicalResult alignAtEnd(Operation *op, RewriterBase &rewriter) {
  constexpr StringLiteral kAxis = "axis";
  int64_t axis = op->getAttrOfType<IntegerAttr>(kAxis).getInt();
  if (axis == -1)
    return failure();
  OpOperand &shorter = op->getOpOperand(getShorterOperand(op->getOperands()));
  OpBuilder::InsertionGuard guard(rewriter);
  if (isa<FusedOp>(op->getParentOp()))
    rewriter.setInsertionPointAfterValue(shorter.get());
  else
    rewriter.setInsertionPoint(op);
  Formula formula(rewriter, op->getLoc());
  SmallVector<int64_t> ends(countTrailingAxes(op->getOperands(), axis), -1);
  Value padded = unsqueeze(formula(shorter.get()), ends);
  rewriter.modifyOpInPlace(op, [&] {
    shorter.set(padded);
    op->setAttr(kAxis, rewriter.getI64IntegerAttr(-1));
  });
  return success();
}

void pdop::alignBinaryOperands(Operation *root) {
  IRRewriter rewriter(root->getContext());
  root->walk([&](Operation *op) {
    if (op->hasTrait<AxisAligned>())
      (void)alignAtEnd(op, rewriter);
  });
}

static Dims broadcastAtAxis(ValueRange operands, int64_t axis,
                            ShapeContext &context) {
  if (axis == -1)
    return context.broadcastOperands(operands);
  ShapeTable &table = context.getTable();
  unsigned position = getShorterOperand(operands);
  Value shorter = operands[position];
  Value longer = operands[1 - position];
  int64_t trailing = countTrailingAxes(operands, axis);
  if (trailing < 0 || trailing > getRank(longer) - getRank(shorter)) {
    (void)context.reject(llvm::formatv("cannot place {0} at axis {1} of {2}",
                                       table.str(table.getShape(shorter)), axis,
                                       table.str(table.getShape(longer))));
    return {};
  }

  // For this one broadcast, the operand has the shape that `alignAtEnd` gives.
  SymbolicType own{getElementTypeOrSelf(shorter), table.getBoundShape(shorter),
                   table.getBoundContents(shorter)};
  SymbolicType padded = own;
  padded.shape.append(trailing, 1);
  table.bind(shorter, padded);
  Dims shape = context.broadcastOperands(operands);
  table.bind(shorter, own);
  return shape;
}

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Binary.cpp.inc"

void pdop::detail::registerBinaryOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Binary.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// Primitive ops
//===----------------------------------------------------------------------===//

using ContentsRule = function_ref<DimExpr(const DimExpr &, const DimExpr &)>;

/// `combine` gives the contents of a result that may be used as a shape.
template <typename Adaptor>
static LogicalResult inferBinary(Adaptor op, ShapeContext &context,
                                 ContentsRule combine = nullptr) {
  ValueRange operands = op.getOperands();
  FailureOr<Type> type = context.getElementType(operands);
  if (failed(type))
    return failure();
  Dims shape = broadcastAtAxis(operands, op.getAxis(), context);
  if (!combine || context.hasFailed() || shape.size() > 1)
    return context.addResult(*type, shape);

  std::optional<Dims> x = context.getContents(operands[0]);
  std::optional<Dims> y = context.getContents(operands[1]);
  if (!x || !y)
    return context.addResult(*type, shape);
  Dims contents;
  for (int64_t i = 0, end = product(shape).getOffset(); i < end; ++i)
    contents.push_back(combine((*x)[i % x->size()], (*y)[i % y->size()]));
  if (llvm::any_of(contents, mayHaveSaturated))
    return context.addResult(*type, shape);
  return context.addResult(*type, shape, contents);
}

LogicalResult AddOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context, std::plus<>());
}

LogicalResult SubtractOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context, std::minus<>());
}

LogicalResult MultiplyOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context, std::multiplies<>());
}

LogicalResult DivideOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context);
}

LogicalResult MaximumOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context, pdop::max);
}

LogicalResult MinimumOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context, pdop::min);
}

LogicalResult FMaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context, pdop::max);
}

LogicalResult FMinOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context, pdop::min);
}

LogicalResult ElementwisePowOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context);
}

LogicalResult TruncDivideOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context);
}

LogicalResult CopySignOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context);
}

LogicalResult Atan2Op::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  if (failed(type))
    return failure();
  return context.addResult(
      isa<FloatType>(*type) ? *type : Float64Type::get(type->getContext()),
      broadcastAtAxis(op.getOperands(), op.getAxis(), context));
}

/// Symbolic division is defined only for positive divisors.
template <typename Adaptor>
static LogicalResult inferDivision(Adaptor op, ShapeContext &context,
                                   ContentsRule combine) {
  std::optional<Dims> divisors = context.getContents(op.getY());
  auto isPositive = [&](const DimExpr &divisor) {
    return context.getTable().simplify(divisor).getRange().min > 0;
  };
  if (divisors && llvm::all_of(*divisors, isPositive))
    return inferBinary(op, context, combine);
  return inferBinary(op, context);
}

LogicalResult FloorDivideOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferDivision(op, context, [](const DimExpr &x, const DimExpr &y) {
    return floorDiv(x, y);
  });
}

LogicalResult RemainderOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferDivision(op, context, [](const DimExpr &x, const DimExpr &y) {
    return mod(x, y);
  });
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

template <typename FoldAdaptor>
static Attribute foldBinary(FoldAdaptor op, Type type,
                            function_ref<double(double, double)> compute) {
  if (op.getAxis() != -1)
    return {};
  return foldFloats(op.getX(), op.getY(), type, compute);
}

OpFoldResult AddOp::fold(FoldAdaptor op) {
  return foldBinary(op, getType(), std::plus<>());
}

OpFoldResult SubtractOp::fold(FoldAdaptor op) {
  return foldBinary(op, getType(), std::minus<>());
}

OpFoldResult MultiplyOp::fold(FoldAdaptor op) {
  if (leavesFirstOperand(*this, op.getY(), 1))
    return getX();
  return foldBinary(op, getType(), std::multiplies<>());
}

OpFoldResult DivideOp::fold(FoldAdaptor op) {
  if (leavesFirstOperand(*this, op.getY(), 1))
    return getX();
  return foldBinary(op, getType(), std::divides<>());
}

OpFoldResult MaximumOp::fold(FoldAdaptor op) {
  return foldBinary(op, getType(), [](double x, double y) {
    return std::isnan(x) || x > y ? x : y;
  });
}

OpFoldResult MinimumOp::fold(FoldAdaptor op) {
  return foldBinary(op, getType(), [](double x, double y) {
    return std::isnan(x) || x < y ? x : y;
  });
}

OpFoldResult FMaxOp::fold(FoldAdaptor op) {
  return foldBinary(op, getType(),
                    [](double x, double y) { return std::fmax(x, y); });
}

OpFoldResult FMinOp::fold(FoldAdaptor op) {
  return foldBinary(op, getType(),
                    [](double x, double y) { return std::fmin(x, y); });
}

OpFoldResult ElementwisePowOp::fold(FoldAdaptor op) {
  return foldBinary(op, getType(),
                    [](double x, double y) { return std::pow(x, y); });
}

//===----------------------------------------------------------------------===//
// Composite ops
//===----------------------------------------------------------------------===//

LogicalResult HeavisideOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferBinary(op, context);
}

SmallVector<Value> HeavisideOp::decompose(Formula &formula) {
  alignBinaryOperands(*this);
  Tensor x = formula(getX());
  Tensor step = (x > 0).to(x.getElementType());
  return {where(equal(x, 0), formula(getY()), step)};
}

LogicalResult LerpOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  if (failed(type))
    return failure();
  return context.addResult(*type, context.broadcastOperands(op.getOperands()));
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
