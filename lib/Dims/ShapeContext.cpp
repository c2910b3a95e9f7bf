//===- ShapeContext.cpp - What a shape rule works with --------------------===//

#include "PdOp/Dims/ShapeContext.h"

#include "PdOp/Dims/SizeLimits.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pdop;

LogicalResult ShapeContext::reject(const Twine &message) {
  if (!std::exchange(failed, true) && loc)
    emitError(*loc) << "'" << opName << "' op " << message;
  return failure();
}

FailureOr<Dims> ShapeContext::getShape(Value tensor, int64_t rank,
                                       StringRef name) {
  Dims shape = getShape(tensor);
  if (static_cast<int64_t>(shape.size()) != rank)
    return reject(llvm::formatv("needs '{0}' to have rank {1}, not {2}", name,
                                rank, shape.size()));
  return shape;
}

FailureOr<Dims> ShapeContext::getIntegers(Value tensor, StringRef name) {
  if (std::optional<Dims> contents = getContents(tensor))
    return *contents;
  return reject("needs '" + name + "' to be a short list of known length");
}

FailureOr<SmallVector<int64_t>> ShapeContext::getConstants(Value tensor,
                                                           StringRef name) {
  std::optional<Dims> contents = table.getKnownContents(tensor);
  if (!contents || !llvm::all_of(*contents, std::mem_fn(&DimExpr::isConstant)))
    return reject("needs '" + name + "' to be a constant list");
  return SmallVector<int64_t>(llvm::map_range(
      *contents, [](const DimExpr &item) { return item.getOffset(); }));
}

FailureOr<int64_t> ShapeContext::getConstant(Value tensor, StringRef name) {
  FailureOr<SmallVector<int64_t>> items = getConstants(tensor, name);
  if (mlir::failed(items))
    return failure();
  if (items->size() != 1)
    return reject("needs one item in '" + name + "'");
  return items->front();
}

FailureOr<int64_t> ShapeContext::getAxis(int64_t axis, int64_t rank) {
  if (axis < -rank || axis >= rank)
    return reject(llvm::formatv(
        "has axis {0}, which is out of range for rank {1}", axis, rank));
  return axis < 0 ? axis + rank : axis;
}

FailureOr<Type> ShapeContext::getElementType(ValueRange tensors) {
  if (tensors.empty())
    return reject("needs at least one tensor");
  Type first = getElementTypeOrSelf(tensors.front());
  for (Value tensor : tensors)
    if (Type other = getElementTypeOrSelf(tensor); other != first)
      return reject(
          llvm::formatv("mixes the element types {0} and {1}", first, other));
  return first;
}

void ShapeContext::require(const Constraint &constraint,
                           function_ref<std::string()> problem) {
  if (failed)
    return;
  // Without a location there is nowhere to check a constraint, or to report
  // one.
  if (!loc) {
    DimFacts facts;
    failed = facts.decide(facts.simplify(constraint)) == false;
    return;
  }
  std::string prefix = ("'" + opName + "' op ").str();
  if (std::optional<std::string> error =
          table.require(constraint, *loc, [&] { return prefix + problem(); }))
    (void)reject(StringRef(*error).drop_front(prefix.size()));
}

void ShapeContext::requireEqual(const DimExpr &lhs, const DimExpr &rhs,
                                const Twine &problem) {
  require({Constraint::Kind::Equal, lhs, rhs}, [&] { return problem.str(); });
}

void ShapeContext::requireAtLeast(const DimExpr &lhs, const DimExpr &rhs,
                                  const Twine &problem) {
  require({Constraint::Kind::AtLeast, lhs, rhs}, [&] { return problem.str(); });
}

void ShapeContext::requireDivisible(const DimExpr &lhs, const DimExpr &rhs,
                                    const Twine &problem) {
  require({Constraint::Kind::Divisible, lhs, rhs},
          [&] { return problem.str(); });
}

void ShapeContext::requireSameShape(Value lhs, Value rhs, StringRef names) {
  Dims lhsShape = getShape(lhs);
  Dims rhsShape = getShape(rhs);
  if (lhsShape.size() != rhsShape.size())
    (void)reject("needs " + names + " to have the same rank");
  for (auto [left, right] : llvm::zip(lhsShape, rhsShape))
    requireEqual(left, right, "needs " + names + " to have the same shape");
}

Dims ShapeContext::broadcastOperands(ValueRange operands, size_t ignored) {
  Dims common;
  for (Value operand : operands) {
    Dims shape = getShape(operand);
    shape.pop_back_n(std::min(ignored, shape.size()));
    const Dims before = common;
    if (shape.size() > common.size())
      common.insert(common.begin(), shape.size() - common.size(), 1);
    size_t axis = common.size() - shape.size();
    for (const DimExpr &extent : shape) {
      require({Constraint::Kind::Broadcastable, common[axis], extent}, [&] {
        return llvm::formatv("cannot broadcast dimension {0} of {1} and {2}",
                             axis, table.str(before), table.str(shape));
      });
      common[axis] =
          broadcast(table.simplify(common[axis]), table.simplify(extent));
      ++axis;
    }
  }

  for (auto [number, operand] : llvm::enumerate(operands)) {
    Dims target = getShape(operand);
    size_t count = target.size() - std::min(ignored, target.size());
    std::copy(common.end() - count, common.end(), target.begin());
    if (op)
      table.addBroadcast({op, static_cast<unsigned>(number), target});
  }
  return common;
}

void ShapeContext::expandOperand(Value operand, ArrayRef<DimExpr> shape) {
  Dims source = getShape(operand);
  size_t axis = shape.size() - source.size();
  for (const DimExpr &extent : source) {
    require({Constraint::Kind::Expandable, extent, shape[axis]}, [&] {
      return llvm::formatv("cannot expand dimension {0} of {1} to {2}", axis,
                           table.str(source), table.str(shape));
    });
    ++axis;
  }
}

DimExpr ShapeContext::makeUnknownExtent() {
  return table.makeSymbol({SymbolOrigin::Kind::Extent, nullptr, 0, ""});
}

LogicalResult ShapeContext::addResult(Type elementType, Dims shape,
                                      std::optional<Dims> contents) {
  for (DimExpr &extent : shape) {
    extent = table.simplify(extent);
    if (extent.isConstant() && extent.getOffset() < 0)
      return reject("would have the shape " + table.str(shape));
  }
  // A builder cannot fail, so its op meets the limits when it is analysed.
  if (op) {
    if (shape.size() > kMaxTensorRank)
      return reject("would have rank " + Twine(shape.size()) +
                    ", which is over the limit of " + Twine(kMaxTensorRank));
    for (const DimExpr &extent : shape)
      if (countNestedTerms(extent) > kMaxExtentTerms)
        return reject("has an extent whose formula is over the limit of " +
                      Twine(kMaxExtentTerms) + " terms");
    requireCountable(*this, shape);
  }
  results.push_back({elementType, std::move(shape), std::move(contents)});
  return failure(failed);
}

LogicalResult ShapeContext::addResultLike(Value tensor) {
  return addResult(getElementTypeOrSelf(tensor), getShape(tensor));
}
