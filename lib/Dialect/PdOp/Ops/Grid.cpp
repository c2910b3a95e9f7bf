//===- Grid.cpp - Ops that count along axes -------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Grid.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Indexing.h"
#include "PdOp/Dims/SizeLimits.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Grid.cpp.inc"

void pdop::detail::registerGridOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Grid.cpp.inc"
      >();
}

/// The only element of `tensor`, if that is a constant.
static std::optional<double> readConstantNumber(Value tensor,
                                                ShapeTable &shapes) {
  if (auto floats = getConstantFloats(tensor); floats && floats->size() == 1)
    return floats->front();
  std::optional<Dims> items = shapes.getKnownContents(tensor);
  if (!items || items->size() != 1 || !items->front().isConstant())
    return std::nullopt;
  return static_cast<double>(items->front().getOffset());
}

/// The only element of `tensor`, if that is an integer or truncates to a
/// constant one.
static std::optional<DimExpr> readWholeNumber(Value tensor,
                                              ShapeTable &shapes) {
  if (auto items = shapes.getContents(tensor); items && items->size() == 1)
    return items->front();
  std::optional<double> number = readConstantNumber(tensor, shapes);
  if (number && std::abs(*number) < 0x1p62)
    return static_cast<int64_t>(*number);
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// arange
//===----------------------------------------------------------------------===//

template <typename Float>
static double countSteps(double start, double end, double step) {
  return std::ceil((static_cast<Float>(end) - static_cast<Float>(start)) /
                   static_cast<Float>(step));
}

static std::optional<DimExpr> getArangeLength(ArangeOp::Adaptor op,
                                              ShapeTable &shapes) {
  if (isa<FloatType>(op.getDtype())) {
    std::optional<double> start = readConstantNumber(op.getStart(), shapes);
    std::optional<double> end = readConstantNumber(op.getEnd(), shapes);
    std::optional<double> step = readConstantNumber(op.getStep(), shapes);
    if (!start || !end || !step || *step == 0)
      return std::nullopt;
    double steps = op.getDtype().isF32()
                       ? countSteps<float>(*start, *end, *step)
                       : countSteps<double>(*start, *end, *step);
    if (std::isnan(steps) || steps >= ArangeOp::kMaxLength)
      return std::nullopt;
    return static_cast<int64_t>(std::max(steps, 0.0));
  }

  std::optional<DimExpr> start = readWholeNumber(op.getStart(), shapes);
  std::optional<DimExpr> end = readWholeNumber(op.getEnd(), shapes);
  std::optional<DimExpr> step = readWholeNumber(op.getStep(), shapes);
  if (!start || !end || !step)
    return std::nullopt;
  if (step->getRange().min > 0)
    return max(ceilDiv(*end - *start, *step), 0);
  if (step->getRange().max < 0)
    return max(ceilDiv(*start - *end, -*step), 0);
  return std::nullopt;
}

std::optional<DimExpr> ArangeOp::getLength(ShapeTable &shapes) {
  return getArangeLength(*this, shapes);
}

LogicalResult ArangeOp::inferShapes(Adaptor op, ShapeContext &context) {
  for (Value operand : op.getOperands())
    context.requireEqual(product(context.getShape(operand)), 1,
                         "needs one element in 'start', 'end' and 'step'");
  if (readConstantNumber(op.getStep(), context.getTable()) == 0.0)
    return context.reject("has a 'step' of 0");
  std::optional<DimExpr> length = getArangeLength(op, context.getTable());
  if (length && !length->isConstant())
    for (auto [operand, name] :
         {std::pair(op.getStart(), "start"), std::pair(op.getEnd(), "end"),
          std::pair(op.getStep(), "step")})
      requireAddable(context, *readWholeNumber(operand, context.getTable()),
                     name, /*bits=*/61);
  return context.addResult(op.getDtype(),
                           {length ? *length : context.makeUnknownExtent()});
}

Tensor pdop::arange(Tensor end) {
  Formula &formula = end.getFormula();
  Tensor start = formula.integers(0);
  return formula.create<ArangeOp>(start, end, formula.integers(1),
                                  formula.getBuilder().getI64Type());
}

//===----------------------------------------------------------------------===//
// eye, diag
//===----------------------------------------------------------------------===//

/// Whether each place of a matrix is `offset` above the main diagonal.
static Tensor isOnDiagonal(Tensor rows, Tensor columns, int64_t offset) {
  Tensor row = unsqueeze(arange(rows), 1);
  return equal(row + static_cast<double>(offset), arange(columns));
}

LogicalResult EyeOp::inferShapes(Adaptor op, ShapeContext &context) {
  ShapeTable &shapes = context.getTable();
  std::optional<DimExpr> rows = readWholeNumber(op.getNumRows(), shapes);
  std::optional<DimExpr> columns = readWholeNumber(op.getNumColumns(), shapes);
  if (!rows || !columns)
    return context.reject("needs each extent to be one integer or constant");
  context.requireAtLeast(*rows, 0, "has a negative extent");
  context.requireAtLeast(*columns, -1, "has a negative extent");
  return context.addResult(op.getDtype(),
                           {*rows, max(*columns, max(-*columns, 0) * *rows)});
}

SmallVector<Value> EyeOp::decompose(Formula &formula) {
  Type i64 = formula.getBuilder().getI64Type();
  Tensor rows = toScalar(formula(getNumRows())).to(i64);
  Tensor columns = toScalar(formula(getNumColumns())).to(i64);
  columns = maximum(columns, maximum(-columns, 0) * rows);
  return {isOnDiagonal(rows, columns, 0).to(getDtype())};
}

LogicalResult DiagOp::inferShapes(Adaptor op, ShapeContext &context) {
  Type type = getElementTypeOrSelf(op.getX());
  Dims shape = context.getShape(op.getX());
  int64_t offset = op.getOffset();
  if (shape.size() > 2)
    return context.reject("needs a scalar, a vector or a matrix");
  if (!llvm::isInt<32>(offset))
    return context.reject("needs 'offset' to fit in 32 bits");
  if (shape.size() < 2)
    return context.addResult(type, Dims(2, product(shape) + std::abs(offset)));
  DimExpr length = min(shape[0] - max(-offset, 0), shape[1] - max(offset, 0));
  return context.addResult(type, {max(length, 0)});
}

static Tensor takeDiagonal(Tensor matrix, int64_t offset) {
  auto firstRow = static_cast<double>(std::max<int64_t>(-offset, 0));
  auto firstColumn = static_cast<double>(std::max<int64_t>(offset, 0));
  Tensor columns = matrix.extent(1);
  Tensor rows = matrix.extent(0);
  Tensor steps = arange(minimum(rows - firstRow, columns - firstColumn));
  Tensor places = (steps + firstRow) * columns + steps + firstColumn;
  return gather(reshape(matrix, matrix.extent({0, 1})), places, 0);
}

SmallVector<Value> DiagOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  int64_t offset = getOffset();
  if (x.getRank() == 2)
    return {takeDiagonal(x, offset)};

  Tensor padding = x.scalar(getPaddingValue());
  Tensor values = x.getRank() == 0 ? unsqueeze(x, 0) : x;
  if (offset != 0)
    values = concat(
        {values, expand(padding, formula.integers(std::abs(offset)))}, 0);
  // Above the main diagonal the row picks the element, and below it the column.
  Tensor side = values.extent(0);
  values = unsqueeze(values, offset > 0 ? 1 : 0);
  return {where(isOnDiagonal(side, side, offset), values, padding)};
}

//===----------------------------------------------------------------------===//
// meshgrid
//===----------------------------------------------------------------------===//

LogicalResult MeshgridOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getInputs());
  if (failed(type))
    return failure();
  Dims shape;
  for (Value input : op.getInputs()) {
    if (getRank(input) > 1)
      return context.reject("needs scalars or vectors");
    shape.push_back(product(context.getShape(input)));
  }
  for (size_t i = 0; i < shape.size() && !context.hasFailed(); ++i)
    (void)context.addResult(*type, shape);
  return failure(context.hasFailed());
}

SmallVector<Value> MeshgridOp::decompose(Formula &formula) {
  std::vector<Tensor> extents;
  for (Value input : getInputs())
    extents.push_back(getRank(input) == 0 ? formula.integers(1)
                                          : formula(input).extent(0));
  Tensor shape = concat(extents, 0);
  int64_t rank = getNumResults();
  SmallVector<Value> grids;
  for (int64_t axis = 0; axis < rank; ++axis)
    grids.push_back(
        expand(alongAxis(formula(getInputs()[axis]), axis, rank), shape));
  return grids;
}

//===----------------------------------------------------------------------===//
// sequence_mask
//===----------------------------------------------------------------------===//

LogicalResult SequenceMaskOp::inferShapes(Adaptor op, ShapeContext &context) {
  std::optional<DimExpr> length =
      readWholeNumber(op.getMaxLen(), context.getTable());
  if (!length)
    return context.reject("needs one item in 'max_len'");
  Dims shape = context.getShape(op.getX());
  shape.push_back(length->getRange().min >= 0 ? *length
                                              : context.makeUnknownExtent());
  return context.addResult(op.getOutDtype(), shape);
}

SmallVector<Value> SequenceMaskOp::decompose(Formula &formula) {
  Type i64 = formula.getBuilder().getI64Type();
  Tensor lengths = formula(getX());
  Tensor width = toScalar(formula(getMaxLen())).to(i64);
  SmallVector<int64_t> constant = getConstantIntegers(getMaxLen());
  if (constant.empty() || constant.front() < 0) {
    Tensor longest =
        maximum(reduceMax(lengths, {}, /*keepdim=*/false), 0).to(i64);
    // Unlike a `where`, the shape analysis sees that this is `width` if that is
    // an extent.
    width = maximum(width, minimum(maximum(-width, 0), 1) * longest);
  }
  Tensor places = arange(width).to(lengths.getElementType());
  return {(places < unsqueeze(lengths, -1)).to(getOutDtype())};
}
