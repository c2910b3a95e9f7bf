//===- ShapeTable.cpp - Symbolic shapes of values -------------------------===//

#include "PdOp/Dims/ShapeTable.h"

#include "PdOp/Dims/ArgumentName.h"
#include "PdOp/Dims/SizeLimits.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>

using namespace mlir;
using namespace mlir::pdop;

RankedTensorType SymbolicType::getType() const {
  SmallVector<int64_t> extents;
  for (const DimExpr &extent : shape)
    extents.push_back(extent.getConstant().value_or(ShapedType::kDynamic));
  return RankedTensorType::get(extents, elementType);
}

DimExpr ShapeTable::makeSymbol(SymbolOrigin origin) {
  unsigned id = origins.size();
  if (origin.name.empty())
    origin.name = "s" + std::to_string(id);
  bool isExtent = origin.kind == SymbolOrigin::Kind::Extent;
  origins.push_back(std::move(origin));
  Interval range = isExtent ? Interval::atLeast(0) : Interval();
  // A narrower range must not leave its scope inside an expression.
  functionFacts.declare(id, range);
  for (Scope &nested : llvm::make_second_range(scopes))
    if (nested.facts)
      nested.facts->declare(id, range);
  return DimExpr::symbol(id, range);
}

void ShapeTable::openScope(Block *block) {
  Scope opened{scope, getFacts(scope)};
  scopes[block] = std::move(opened);
  scope = block;
}

void ShapeTable::closeScope() {
  Scope &closed = scopes.find(scope)->second;
  closed.facts.reset();
  scope = closed.parent;
}

Block *ShapeTable::findScope(Block *block) const {
  while (block && !scopes.contains(block))
    block = block->getParentOp() ? block->getParentOp()->getBlock() : nullptr;
  return block;
}

DimFacts &ShapeTable::getFacts(Block *block) {
  if (!block)
    return functionFacts;
  Scope &nested = scopes.find(block)->second;
  if (nested.facts)
    return *nested.facts;
  DimFacts &facts = nested.facts.emplace(getFacts(nested.parent));
  for (const Requirement &requirement : requirements) {
    if (requirement.scope != block)
      continue;
    Constraint constraint = facts.simplify(requirement.constraint);
    if (!facts.decide(constraint))
      facts.assume(constraint);
  }
  return facts;
}

SymbolicType &ShapeTable::lookUp(Value tensor) {
  auto [entry, isNew] = tensors.try_emplace(tensor);
  if (isNew) {
    auto type = cast<RankedTensorType>(tensor.getType());
    entry->second.elementType = type.getElementType();
    for (int64_t axis = 0; axis < type.getRank(); ++axis)
      entry->second.shape.push_back(
          type.isDynamicDim(axis)
              ? makeSymbol({SymbolOrigin::Kind::Extent, tensor, axis, ""})
              : type.getDimSize(axis));
  }
  return entry->second;
}

Dims ShapeTable::simplify(ArrayRef<DimExpr> exprs) {
  return llvm::map_to_vector<4>(
      exprs, [&](const DimExpr &expr) { return simplify(expr); });
}

Dims ShapeTable::getShape(Value tensor) {
  return simplify(lookUp(tensor).shape);
}

static std::optional<int64_t> getFollowedLength(const SymbolicType &type) {
  std::optional<int64_t> length = product(type.shape).getConstant();
  bool isIndexLike = type.elementType.isSignlessInteger(32) ||
                     type.elementType.isSignlessInteger(64);
  if (!isIndexLike || type.shape.size() > 1 ||
      length > ShapeTable::kMaxContents)
    return std::nullopt;
  return length;
}

static std::optional<Dims> readConstantIntegers(Value tensor) {
  Attribute value;
  if (!matchPattern(tensor, m_Constant(&value)))
    return std::nullopt;
  auto convert = [](auto values) -> std::optional<Dims> {
    if (!values)
      return std::nullopt;
    return Dims(values->begin(), values->end());
  };
  if (auto resource = dyn_cast<DenseI32ResourceElementsAttr>(value))
    return convert(resource.tryGetAsArrayRef());
  if (auto resource = dyn_cast<DenseI64ResourceElementsAttr>(value))
    return convert(resource.tryGetAsArrayRef());
  auto dense = dyn_cast<DenseIntElementsAttr>(value);
  if (!dense)
    return std::nullopt;
  return llvm::map_to_vector<4>(
      dense, [](const APInt &item) { return DimExpr(item.getSExtValue()); });
}

std::optional<Dims> ShapeTable::getKnownContents(Value tensor) {
  SymbolicType &type = lookUp(tensor);
  if (!type.contents && getFollowedLength(type))
    type.contents = readConstantIntegers(tensor);
  if (!type.contents)
    return std::nullopt;
  return simplify(*type.contents);
}

std::optional<Dims> ShapeTable::getContents(Value tensor) {
  if (std::optional<Dims> known = getKnownContents(tensor))
    return known;
  SymbolicType &type = lookUp(tensor);
  std::optional<int64_t> length = getFollowedLength(type);
  if (!length)
    return std::nullopt;
  type.contents.emplace();
  for (int64_t i = 0; i < *length; ++i) {
    std::string name;
    if (auto argument = dyn_cast<BlockArgument>(tensor))
      name = getArgumentName(argument) + ".value[" + std::to_string(i) + "]";
    type.contents->push_back(
        makeSymbol({SymbolOrigin::Kind::Element, tensor, i, name}));
  }
  return type.contents;
}

DimExpr ShapeTable::getIndex(Value index) {
  if (APInt constant; matchPattern(index, m_ConstantInt(&constant)))
    return constant.getSExtValue();
  auto [entry, isNew] = indices.try_emplace(index);
  if (isNew)
    entry->second = makeSymbol({SymbolOrigin::Kind::Index, index, 0, ""});
  return simplify(entry->second);
}

/// Arithmetic on data, unlike that on shapes, can grow without bound.
static bool isWorthFollowing(const DimExpr &expr) {
  constexpr size_t kMaxTerms = 16;
  constexpr size_t kMaxDegree = 8;
  ArrayRef<DimExpr::Term> terms = expr.getTerms();
  return terms.empty() || (terms.size() <= kMaxTerms &&
                           terms.back().factors.size() <= kMaxDegree &&
                           countNestedTerms(expr) <= kMaxExtentTerms / 4);
}

void ShapeTable::bind(Value tensor, SymbolicType type) {
  for (auto [axis, extent] : llvm::enumerate(type.shape)) {
    Atom atom = extent.getAtom();
    if (atom && atom->isSymbol() && !origins[atom->symbol].value) {
      origins[atom->symbol].value = tensor;
      origins[atom->symbol].position = static_cast<int64_t>(axis);
    }
  }
  if (type.contents && !(getFollowedLength(type) &&
                         llvm::all_of(*type.contents, isWorthFollowing)))
    type.contents.reset();
  if (type.contents && type.elementType.isInteger(32))
    for (DimExpr &item : *type.contents)
      if (item.isConstant())
        item = static_cast<int32_t>(item.getOffset());
  tensors[tensor] = std::move(type);
}

void ShapeTable::bindIndex(Value index, DimExpr expr) {
  // An index that is left unbound becomes a symbol.
  if (countNestedTerms(expr) <= kMaxExtentTerms)
    indices[index] = std::move(expr);
}

std::optional<std::string>
ShapeTable::require(const Constraint &constraint, Location loc,
                    function_ref<std::string()> describe) {
  DimFacts &facts = getFacts(scope);
  Constraint simplified = facts.simplify(constraint);
  std::optional<bool> holds = facts.decide(simplified);
  if (holds == true)
    return std::nullopt;

  std::string message =
      describe() + ": " +
      Constraint{simplified.kind, abbreviate(simplified.lhs),
                 abbreviate(simplified.rhs)}
          .str([&](unsigned symbol) { return origins[symbol].name; });
  if (holds == false)
    return message;
  facts.assume(simplified);
  requirements.push_back({simplified, loc, std::move(message), scope});
  return std::nullopt;
}

DimExpr ShapeTable::abbreviate(const DimExpr &expr) {
  DimExpr result = expr.getOffset();
  for (const DimExpr::Term &term : expr.getTerms()) {
    int64_t coefficient = term.coefficient;
    DimExpr factors = 1;
    for (const Atom &atom : term.factors) {
      DimExpr factor(atom);
      int64_t step = atom->getConstantDivisor().value_or(0);
      if (step && atom->operands[0].getAtom() &&
          simplify(atom->operands[0]) == factor * step) {
        int64_t common = std::gcd(step, coefficient);
        factor = floorDiv(atom->operands[0], step / common);
        coefficient /= common;
      }
      factors *= factor;
    }
    result += factors * coefficient;
  }
  return result;
}

std::string ShapeTable::str(const DimExpr &expr) {
  return abbreviate(expr).str(
      [&](unsigned symbol) { return origins[symbol].name; });
}

std::string ShapeTable::str(ArrayRef<DimExpr> shape) {
  auto texts = llvm::map_to_vector(
      shape, [&](const DimExpr &extent) { return str(extent); });
  return "[" + llvm::join(texts, ", ") + "]";
}
