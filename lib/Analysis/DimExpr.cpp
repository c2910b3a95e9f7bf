//===- DimExpr.cpp - Polynomial arithmetic on dimensions ------------------===//

#include "PdOp/Analysis/DimExpr.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StableHashing.h"

#include <numeric>

using namespace mlir;
using namespace mlir::pdop;

// Coefficients wrap, as the index arithmetic emitted for them does.
static int64_t wrappingAdd(int64_t lhs, int64_t rhs) {
  return static_cast<int64_t>(static_cast<uint64_t>(lhs) + rhs);
}

static int64_t wrappingMul(int64_t lhs, int64_t rhs) {
  return static_cast<int64_t>(static_cast<uint64_t>(lhs) * rhs);
}

template <typename T>
static int compareValues(T lhs, T rhs) {
  return static_cast<int>(lhs > rhs) - static_cast<int>(lhs < rhs);
}

template <typename T, typename Compare>
static int compareRanges(ArrayRef<T> lhs, ArrayRef<T> rhs, Compare compareOne) {
  if (int order = compareValues(lhs.size(), rhs.size()))
    return order;
  for (auto [left, right] : llvm::zip_equal(lhs, rhs))
    if (int order = compareOne(left, right))
      return order;
  return 0;
}

/// Graded lexicographic order, which polynomial division relies on.
static int compareFactors(ArrayRef<Atom> lhs, ArrayRef<Atom> rhs) {
  return compareRanges(
      lhs, rhs, [](const Atom &a, const Atom &b) { return compare(a, b); });
}

int pdop::compare(const Atom &lhs, const Atom &rhs) {
  if (lhs == rhs)
    return 0;
  if (int order = compareValues(
          std::tie(lhs->symbol, lhs->kind, lhs->hash, lhs->factor),
          std::tie(rhs->symbol, rhs->kind, rhs->hash, rhs->factor)))
    return order;
  return compareRanges<DimExpr>(
      lhs->operands, rhs->operands,
      [](const DimExpr &a, const DimExpr &b) { return compare(a, b); });
}

int pdop::compare(const DimExpr &lhs, const DimExpr &rhs) {
  int order =
      compareRanges(lhs.getTerms(), rhs.getTerms(),
                    [](const DimExpr::Term &a, const DimExpr::Term &b) {
                      int byFactors = compareFactors(a.factors, b.factors);
                      return byFactors
                                 ? byFactors
                                 : compareValues(a.coefficient, b.coefficient);
                    });
  return order ? order : compareValues(lhs.getOffset(), rhs.getOffset());
}

DimExpr::DimExpr(Atom atom) : DimExpr(Term{1, {std::move(atom)}}) {}

DimExpr::DimExpr(Term term) { terms.push_back(std::move(term)); }

std::optional<int64_t> DimExpr::getConstant() const {
  return isConstant() ? std::optional(offset) : std::nullopt;
}

Atom DimExpr::getAtom() const {
  bool isAtom = offset == 0 && terms.size() == 1 && terms[0].coefficient == 1 &&
                terms[0].factors.size() == 1;
  return isAtom ? terms[0].factors[0] : nullptr;
}

int64_t DimExpr::getContent() const {
  int64_t content = 0;
  for (const Term &term : terms)
    content =
        std::gcd(content, std::max(term.coefficient, -Interval::kInfinity));
  return content;
}

bool DimExpr::mayEqual(int64_t value) const {
  if (isConstant())
    return offset == value;
  return (*this - value).offset % getContent() == 0 &&
         getRange().contains(value);
}

DimExpr &DimExpr::operator+=(const DimExpr &other) {
  if (this == &other)
    return *this *= 2;
  offset = wrappingAdd(offset, other.offset);
  for (const Term &term : other.terms) {
    auto place = llvm::partition_point(terms, [&](const Term &existing) {
      return compareFactors(existing.factors, term.factors) < 0;
    });
    if (place == terms.end() || compareFactors(place->factors, term.factors)) {
      terms.insert(place, term);
      continue;
    }
    place->coefficient = wrappingAdd(place->coefficient, term.coefficient);
    if (place->coefficient == 0)
      terms.erase(place);
  }
  return *this;
}

DimExpr &DimExpr::operator*=(const DimExpr &other) {
  DimExpr result = wrappingMul(offset, other.offset);
  auto addTerm = [&](int64_t coefficient, ArrayRef<Atom> left,
                     ArrayRef<Atom> right) {
    if (coefficient == 0)
      return;
    Term term{coefficient, {}};
    std::merge(left.begin(), left.end(), right.begin(), right.end(),
               std::back_inserter(term.factors),
               [](const Atom &a, const Atom &b) { return compare(a, b) < 0; });
    result += DimExpr(std::move(term));
  };
  for (const Term &left : terms) {
    addTerm(wrappingMul(left.coefficient, other.offset), left.factors, {});
    for (const Term &right : other.terms)
      addTerm(wrappingMul(left.coefficient, right.coefficient), left.factors,
              right.factors);
  }
  for (const Term &right : other.terms)
    addTerm(wrappingMul(offset, right.coefficient), right.factors, {});
  return *this = std::move(result);
}

DimExpr pdop::product(ArrayRef<DimExpr> factors) {
  return std::accumulate(factors.begin(), factors.end(), DimExpr(1),
                         std::multiplies<>());
}

void DimExpr::walk(function_ref<void(const Atom &)> visit) const {
  SmallPtrSet<const AtomNode *, 8> seen;
  SmallVector<const DimExpr *> pending{this};
  while (!pending.empty()) {
    for (const Term &term : pending.pop_back_val()->terms) {
      for (const Atom &atom : term.factors) {
        if (!seen.insert(atom.get()).second)
          continue;
        visit(atom);
        llvm::append_range(pending, llvm::make_pointer_range(atom->operands));
      }
    }
  }
}

DimExpr DimExpr::mapFactors(function_ref<DimExpr(const Atom &)> map) const {
  DimExpr result = offset;
  for (const Term &term : terms) {
    DimExpr mapped = term.coefficient;
    for (const Atom &atom : term.factors)
      mapped *= map(atom);
    result += mapped;
  }
  return result;
}

DimExpr DimExpr::substitute(
    function_ref<std::optional<DimExpr>(unsigned)> lookUp) const {
  return mapFactors([&](const Atom &atom) {
    if (atom->isSymbol())
      return lookUp(atom->symbol).value_or(DimExpr(atom));
    Dims operands;
    for (const DimExpr &operand : atom->operands)
      operands.push_back(operand.substitute(lookUp));
    return atom->rebuild(operands);
  });
}

uint64_t DimExpr::getHash() const {
  auto hash = static_cast<uint64_t>(offset);
  for (const Term &term : terms) {
    hash = llvm::stable_hash_combine(hash, term.coefficient);
    for (const Atom &atom : term.factors)
      hash = llvm::stable_hash_combine(hash, atom->hash);
  }
  return hash;
}
