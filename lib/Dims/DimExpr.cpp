//===- DimExpr.cpp - Polynomial arithmetic on dimensions ------------------===//

#include "PdOp/Dims/DimExpr.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

using namespace mlir;
using namespace mlir::pdop;

// A size that overflows must stay too large, so that it is refused.
static int64_t saturatingAdd(int64_t lhs, int64_t rhs) {
  if (int64_t sum = 0; !llvm::AddOverflow(lhs, rhs, sum))
    return sum;
  return lhs > 0 ? Interval::kInfinity : -Interval::kInfinity;
}

static int64_t saturatingMul(int64_t lhs, int64_t rhs) {
  if (int64_t result = 0; !llvm::MulOverflow(lhs, rhs, result))
    return result;
  return (lhs < 0) == (rhs < 0) ? Interval::kInfinity : -Interval::kInfinity;
}

template <typename T>
static int compareValues(T lhs, T rhs) {
  return static_cast<int>(lhs > rhs) - static_cast<int>(lhs < rhs);
}

template <typename T, typename Compare>
static int compareRanges(ArrayRef<T> lhs, ArrayRef<T> rhs,
                         Compare &&compareOne) {
  if (int order = compareValues(lhs.size(), rhs.size()))
    return order;
  for (auto [left, right] : llvm::zip_equal(lhs, rhs))
    if (int order = compareOne(left, right))
      return order;
  return 0;
}

namespace {

/// One comparison. Atoms share operands, so it remembers those found equal, or
/// it would take exponential time.
class DimOrder {
public:
  int operator()(const Atom &lhs, const Atom &rhs) {
    if (lhs == rhs)
      return 0;
    int order =
        compareValues(std::tie(lhs->symbol, lhs->kind, lhs->hash, lhs->factor),
                      std::tie(rhs->symbol, rhs->kind, rhs->hash, rhs->factor));
    if (order || lhs->isSymbol() || !met.insert({lhs.get(), rhs.get()}).second)
      return order;
    return compareRanges<DimExpr>(lhs->operands, rhs->operands, *this);
  }

  int operator()(const DimExpr::Term &lhs, const DimExpr::Term &rhs) {
    int order = compareRanges<Atom>(lhs.factors, rhs.factors, *this);
    return order ? order : compareValues(lhs.coefficient, rhs.coefficient);
  }

  int operator()(const DimExpr &lhs, const DimExpr &rhs) {
    int order = compareRanges(lhs.getTerms(), rhs.getTerms(), *this);
    return order ? order : compareValues(lhs.getOffset(), rhs.getOffset());
  }

private:
  /// The first difference ends the comparison, so these are all equal.
  llvm::SmallDenseSet<std::pair<const AtomNode *, const AtomNode *>> met;
};

} // namespace

/// Graded lexicographic order, which polynomial division relies on.
static int compareFactors(ArrayRef<Atom> lhs, ArrayRef<Atom> rhs) {
  return compareRanges(lhs, rhs, DimOrder());
}

int pdop::compare(const Atom &lhs, const Atom &rhs) {
  return DimOrder()(lhs, rhs);
}

int pdop::compare(const DimExpr &lhs, const DimExpr &rhs) {
  return DimOrder()(lhs, rhs);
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
  offset = saturatingAdd(offset, other.offset);
  for (const Term &term : other.terms) {
    auto place = llvm::partition_point(terms, [&](const Term &existing) {
      return compareFactors(existing.factors, term.factors) < 0;
    });
    if (place == terms.end() || compareFactors(place->factors, term.factors)) {
      terms.insert(place, term);
      continue;
    }
    place->coefficient = saturatingAdd(place->coefficient, term.coefficient);
    if (place->coefficient == 0)
      terms.erase(place);
  }
  return *this;
}

/// Whether spelling out a product could make it grow exponentially.
static bool isTooLargeToExpand(const DimExpr &lhs, const DimExpr &rhs) {
  constexpr size_t kMaxProductTerms = 1024;
  constexpr size_t kMaxProductDegree = 128;
  if (lhs.isConstant() || rhs.isConstant())
    return false;
  auto countParts = [](const DimExpr &expr) {
    return expr.getTerms().size() + (expr.getOffset() != 0 ? 1 : 0);
  };
  auto getDegree = [](const DimExpr &expr) {
    return expr.getTerms().back().factors.size();
  };
  return getDegree(lhs) + getDegree(rhs) > kMaxProductDegree ||
         (countParts(lhs) > 1 && countParts(rhs) > 1 &&
          countParts(lhs) * countParts(rhs) > kMaxProductTerms);
}

/// Makes one factor of `expr`: the greatest of nothing but itself.
static DimExpr parenthesize(const DimExpr &expr) {
  unsigned newest = 0;
  for (const DimExpr::Term &term : expr.getTerms())
    newest = std::max(newest, term.factors.back()->symbol);
  return DimExpr(std::make_shared<const AtomNode>(AtomNode{AtomNode::Kind::Max,
                                                           newest,
                                                           {expr},
                                                           0,
                                                           expr.getRange(),
                                                           expr.getHash()}));
}

DimExpr &DimExpr::operator*=(const DimExpr &other) {
  if (isTooLargeToExpand(*this, other))
    return *this = parenthesize(*this) * parenthesize(other);
  DimExpr result = saturatingMul(offset, other.offset);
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
    addTerm(saturatingMul(left.coefficient, other.offset), left.factors, {});
    for (const Term &right : other.terms)
      addTerm(saturatingMul(left.coefficient, right.coefficient), left.factors,
              right.factors);
  }
  for (const Term &right : other.terms)
    addTerm(saturatingMul(offset, right.coefficient), right.factors, {});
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
