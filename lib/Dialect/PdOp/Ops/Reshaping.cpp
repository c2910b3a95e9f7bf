//===- Reshaping.cpp - Ops that change only the shape ---------------------===//

#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"

#include <numeric>

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Reshaping.cpp.inc"

void pdop::detail::registerReshapingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Reshaping.cpp.inc"
      >();
}

static LogicalResult addReshaped(ShapeContext &context, Value x, Dims shape) {
  std::optional<Dims> contents =
      shape.size() <= 1 ? context.getContents(x) : std::nullopt;
  return context.addResult(getElementTypeOrSelf(x), std::move(shape), contents);
}

//===----------------------------------------------------------------------===//
// reshape
//===----------------------------------------------------------------------===//

static bool hasSymbolsOfItsOwn(const DimExpr &expr, const DimExpr &other) {
  DenseSet<unsigned> known;
  other.walk([&](const Atom &atom) { known.insert(atom->symbol); });
  bool found = false;
  expr.walk([&](const Atom &atom) { found |= !known.contains(atom->symbol); });
  return found;
}

/// The extent that `input` leaves beside `others`. If both are empty, Paddle
/// ignores their extents of 0, so `[n, -1]` is as wide for no rows as for some.
static DimExpr inferExtent(ShapeContext &context, ArrayRef<DimExpr> input,
                           ArrayRef<DimExpr> others, StringRef problem) {
  DimExpr dividend = product(input);
  DimExpr divisor = product(others);
  int64_t constantPart = std::gcd(divisor.getContent(), divisor.getOffset());
  DimExpr variablePart = floorDiv(divisor, constantPart);
  DimExpr quotient = floorDiv(dividend, variablePart);
  if (divisor != 0 && quotient * variablePart == dividend) {
    dividend = quotient;
    divisor = constantPart;
  } else if (divisor == 0 || hasSymbolsOfItsOwn(divisor, dividend)) {
    auto ignoreZeros = [](ArrayRef<DimExpr> shape) {
      return product(llvm::map_to_vector(
          shape, [](const DimExpr &extent) { return max(extent, 1); }));
    };
    DimExpr isEmpty = 1 - min(divisor, 1);
    context.requireEqual(dividend * isEmpty, 0, problem);
    dividend += isEmpty * ignoreZeros(input);
    divisor = ignoreZeros(others);
  }
  context.requireAtLeast(divisor, 1, problem);
  context.requireDivisible(dividend, divisor, problem);
  return floorDiv(dividend, divisor);
}

LogicalResult ReshapeOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> entries = context.getIntegers(op.getShape(), "shape");
  if (failed(entries))
    return failure();
  Dims input = context.getShape(op.getX());
  DimExpr elements = product(input);

  // A computed entry may be -1 or 0 too, so each case is weighed by an
  // expression that is 1 where it applies. These fold away for other entries.
  Dims shape;
  Dims isInferred;
  DimExpr inferredCount;
  for (auto [axis, entry] : llvm::enumerate(*entries)) {
    context.requireAtLeast(entry, -1, "has an entry of 'shape' below -1");
    bool isExtent = !entry.isConstant() && entry.getRange().min >= 0;
    isInferred.push_back(max(-entry, 0));
    inferredCount += isInferred.back();
    DimExpr extent = entry;
    if (!isExtent) {
      DimExpr kept = axis < input.size() && elements != 0 ? input[axis] : 0;
      DimExpr isZero = 1 - min(max(entry, -entry), 1);
      // One atom for each entry keeps their product from growing exponentially.
      extent = max(max(entry, -entry), isZero * kept);
    }
    shape.push_back(extent);
  }
  context.requireAtLeast(1, inferredCount,
                         "has several entries of -1 in 'shape'");

  DimExpr given = product(shape);
  std::string problem = "cannot reshape " + context.getTable().str(input) +
                        " to " + context.getTable().str(*entries);
  if (inferredCount == 0) {
    context.requireEqual(elements, given, problem);
    return addReshaped(context, op.getX(), shape);
  }
  DimExpr inferred;
  if (inferredCount == 1) {
    inferred = inferExtent(context, input, shape, problem);
  } else {
    context.requireAtLeast(given, inferredCount, problem);
    inferred = floorDiv(elements, max(given, 1));
    context.requireEqual(elements, given * (inferredCount * (inferred - 1) + 1),
                         problem);
  }
  for (auto [extent, weight] : llvm::zip_equal(shape, isInferred))
    extent = weight == 0 ? extent : max(extent - weight, weight * inferred);
  return addReshaped(context, op.getX(), shape);
}

//===----------------------------------------------------------------------===//
// flatten
//===----------------------------------------------------------------------===//

LogicalResult FlattenOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims shape = context.getShape(op.getX());
  if (shape.empty())
    shape.push_back(1);
  auto rank = static_cast<int64_t>(shape.size());
  FailureOr<int64_t> start = context.getAxis(op.getStartAxis(), rank);
  FailureOr<int64_t> stop = context.getAxis(op.getStopAxis(), rank);
  if (failed(start) || failed(stop))
    return failure();
  if (*start > *stop)
    return context.reject("has its 'start_axis' after its 'stop_axis'");
  ArrayRef<DimExpr> extents = shape;
  Dims flat(extents.take_front(*start));
  flat.push_back(product(extents.slice(*start, *stop - *start + 1)));
  llvm::append_range(flat, extents.drop_front(*stop + 1));
  return addReshaped(context, op.getX(), flat);
}

SmallVector<Value> FlattenOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  if (x.getRank() == 0)
    return {unsqueeze(x, 0)};
  int64_t start = normalizeAxis(getStartAxis(), x.getRank());
  int64_t stop = normalizeAxis(getStopAxis(), x.getRank());
  std::vector<Tensor> extents = x.extents();
  extents[stop] = x.extent(llvm::to_vector(llvm::seq_inclusive(start, stop)));
  extents.erase(extents.begin() + start, extents.begin() + stop);
  return {reshape(x, extents)};
}

//===----------------------------------------------------------------------===//
// squeeze
//===----------------------------------------------------------------------===//

/// The axes to remove, from last to first. The declared type decides, since the
/// rank must not depend on what an analysis can prove.
static SmallVector<int64_t> getSqueezedAxes(Value x, ArrayRef<int64_t> listed) {
  auto type = cast<RankedTensorType>(x.getType());
  SmallVector<int64_t> axes;
  for (int64_t axis = type.getRank() - 1; axis >= 0; --axis) {
    bool isListed = llvm::is_contained(listed, axis) ||
                    llvm::is_contained(listed, axis - type.getRank());
    if (type.isDynamicDim(axis)
            ? isListed
            : type.getDimSize(axis) == 1 && (isListed || listed.empty()))
      axes.push_back(axis);
  }
  return axes;
}

LogicalResult SqueezeOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<SmallVector<int64_t>> listed =
      context.getConstants(op.getAxis(), "axis");
  if (failed(listed))
    return failure();
  for (int64_t axis : *listed)
    if (failed(context.getAxis(axis, std::max<int64_t>(getRank(op.getX()), 1))))
      return failure();
  Dims shape = context.getShape(op.getX());
  for (int64_t axis : getSqueezedAxes(op.getX(), *listed)) {
    context.requireEqual(shape[axis], 1,
                         "cannot remove dimension " + Twine(axis));
    shape.erase(shape.begin() + axis);
  }
  return addReshaped(context, op.getX(), shape);
}

/// Spells out an empty list, whose meaning would change if a dynamic extent
/// were refined to 1.
LogicalResult SqueezeOp::canonicalize(SqueezeOp op, PatternRewriter &rewriter) {
  if (!getConstantIntegers(op.getAxis()).empty())
    return failure();
  SmallVector<int64_t> axes = getSqueezedAxes(op.getX(), {});
  if (axes.empty()) {
    rewriter.replaceOp(op, rewriter.createOrFold<tensor::CastOp>(
                               op.getLoc(), op.getType(), op.getX()));
    return success();
  }
  Value list = buildIntegers(rewriter, op.getLoc(), axes);
  rewriter.modifyOpInPlace(op, [&] { op.getAxisMutable().set(list); });
  return success();
}

SmallVector<int64_t> SqueezeOp::getRemovedAxes() {
  return getSqueezedAxes(getX(), getConstantIntegers(getAxis()));
}

SmallVector<Value> SqueezeOp::decompose(Formula &formula) {
  std::vector<Tensor> extents = formula(getX()).extents();
  for (int64_t axis : getRemovedAxes())
    extents.erase(extents.begin() + axis);
  return {reshape(formula(getX()), extents)};
}

//===----------------------------------------------------------------------===//
// unsqueeze
//===----------------------------------------------------------------------===//

LogicalResult UnsqueezeOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<SmallVector<int64_t>> listed =
      context.getConstants(op.getAxis(), "axis");
  if (failed(listed))
    return failure();
  Dims shape = context.getShape(op.getX());
  for (int64_t entry : *listed) {
    FailureOr<int64_t> axis =
        context.getAxis(entry, static_cast<int64_t>(shape.size()) + 1);
    if (failed(axis))
      return failure();
    shape.insert(shape.begin() + *axis, 1);
  }
  return addReshaped(context, op.getX(), shape);
}

SmallVector<Value> UnsqueezeOp::decompose(Formula &formula) {
  std::vector<Tensor> extents = formula(getX()).extents();
  for (int64_t axis : getConstantIntegers(getAxis()))
    extents.insert(
        extents.begin() +
            normalizeAxis(axis, static_cast<int64_t>(extents.size()) + 1),
        formula.integers(1));
  return {reshape(formula(getX()), extents)};
}
