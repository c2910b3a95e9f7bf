//===- DimAtoms.cpp - Division, extrema and broadcasts --------------------===//
//
// Each function simplifies as far as it can, and makes an atom of the rest.
//
//===----------------------------------------------------------------------===//

#include "PdOp/Dims/DimExpr.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::pdop;

using AtomKind = AtomNode::Kind;

static DimExpr makeAtom(AtomKind kind, ArrayRef<DimExpr> operands,
                        Interval range, double factor = 0) {
  if (range.min == range.max && std::abs(range.min) != Interval::kInfinity)
    return range.min;
  AtomNode node{kind,
                0,
                operands.vec(),
                factor,
                range,
                static_cast<uint64_t>(kind) ^ llvm::bit_cast<uint64_t>(factor)};
  for (const DimExpr &operand : operands) {
    node.hash = llvm::stable_hash_combine(node.hash, operand.getHash());
    for (const DimExpr::Term &term : operand.getTerms())
      node.symbol = std::max(node.symbol, term.factors.back()->symbol);
  }
  return DimExpr(std::make_shared<const AtomNode>(std::move(node)));
}

DimExpr DimExpr::symbol(unsigned id, Interval range) {
  if (range.min == range.max)
    return range.min;
  return DimExpr(std::make_shared<const AtomNode>(
      AtomNode{AtomKind::Symbol, id, {}, 0, range, id}));
}

std::optional<int64_t> AtomNode::getConstantDivisor() const {
  return kind == Kind::FloorDiv ? operands[1].getConstant() : std::nullopt;
}

//===----------------------------------------------------------------------===//
// Division
//===----------------------------------------------------------------------===//

static Interval divideRange(Interval range, int64_t divisor) {
  auto divide = [&](int64_t bound) {
    bool unbounded =
        bound <= -Interval::kInfinity || bound == Interval::kInfinity;
    return unbounded ? bound : llvm::divideFloorSigned(bound, divisor);
  };
  return {divide(range.min), divide(range.max)};
}

/// Writes `expr` as `quotient * divisor + rest`, coefficient by coefficient.
static std::pair<DimExpr, DimExpr> splitMultiples(const DimExpr &expr,
                                                  int64_t divisor) {
  DimExpr quotient = llvm::divideFloorSigned(expr.getOffset(), divisor);
  for (const DimExpr::Term &term : expr.getTerms())
    if (int64_t times = llvm::divideFloorSigned(term.coefficient, divisor))
      quotient += DimExpr(DimExpr::Term{times, term.factors});
  return {quotient, expr - quotient * divisor};
}

/// Divides an expression whose coefficients all lie in [0, divisor).
static DimExpr divideReduced(const DimExpr &expr, int64_t divisor) {
  // (g * a + r) floordiv (g * c) is a floordiv c while r stays in [0, g).
  SmallVector<int64_t> commonFactors{std::gcd(divisor, expr.getContent())};
  for (const DimExpr::Term &term : expr.getTerms())
    commonFactors.push_back(std::gcd(divisor, term.coefficient));
  for (int64_t common : commonFactors) {
    if (common == 1)
      continue;
    auto [multiples, rest] = splitMultiples(expr, common);
    Interval carry = divideRange(rest.getRange(), common);
    if (carry.min == carry.max && std::abs(carry.min) != Interval::kInfinity)
      return floorDiv(multiples + carry.min, divisor / common);
  }

  // (a floordiv m + b) floordiv c is (a + b * m) floordiv (m * c).
  constexpr int64_t kLargestMergedDivisor = int64_t{1} << 31;
  for (const DimExpr::Term &term : expr.getTerms()) {
    const Atom &atom = term.factors.front();
    std::optional<int64_t> inner = atom->getConstantDivisor();
    if (term.coefficient == 1 && term.factors.size() == 1 && inner &&
        *inner < kLargestMergedDivisor / divisor)
      return floorDiv(atom->operands[0] + (expr - DimExpr(term)) * *inner,
                      *inner * divisor);
  }
  return makeAtom(AtomKind::FloorDiv, {expr, divisor},
                  divideRange(expr.getRange(), divisor));
}

/// Long division of polynomials. Gives up if it leaves a remainder.
static std::optional<DimExpr> divideExactly(DimExpr dividend,
                                            const DimExpr &divisor) {
  const DimExpr::Term &lead = divisor.getTerms().back();
  auto precedes = [](const Atom &a, const Atom &b) {
    return compare(a, b) < 0;
  };
  DimExpr quotient;
  while (dividend != 0) {
    if (dividend.isConstant())
      return std::nullopt;
    const DimExpr::Term &top = dividend.getTerms().back();
    if (top.coefficient < -Interval::kInfinity ||
        top.coefficient % lead.coefficient != 0 ||
        !std::includes(top.factors.begin(), top.factors.end(),
                       lead.factors.begin(), lead.factors.end(), precedes))
      return std::nullopt;
    DimExpr::Term term{top.coefficient / lead.coefficient, {}};
    std::set_difference(top.factors.begin(), top.factors.end(),
                        lead.factors.begin(), lead.factors.end(),
                        std::back_inserter(term.factors), precedes);
    DimExpr step = term.factors.empty() ? term.coefficient : DimExpr(term);
    quotient += step;
    dividend += -step * divisor;
  }
  return quotient;
}

DimExpr pdop::floorDiv(const DimExpr &lhs, const DimExpr &rhs) {
  if (std::optional<int64_t> divisor = rhs.getConstant()) {
    // The result is never used if the divisor is not positive.
    if (*divisor <= 1)
      return lhs;
    auto [quotient, rest] = splitMultiples(lhs, *divisor);
    return rest.isConstant() ? quotient
                             : quotient + divideReduced(rest, *divisor);
  }

  // Cancel what can be: (6 * a * b) floordiv (4 * b) is (6 * a) floordiv 4.
  int64_t content = std::gcd(rhs.getContent(),
                             std::max(rhs.getOffset(), -Interval::kInfinity));
  if (std::optional<DimExpr> quotient =
          divideExactly(lhs, splitMultiples(rhs, content).first))
    return floorDiv(*quotient, content);

  Interval dividend = lhs.getRange();
  return makeAtom(
      AtomKind::FloorDiv, {lhs, rhs},
      {std::min<int64_t>(dividend.min, 0), std::max<int64_t>(dividend.max, 0)});
}

DimExpr pdop::ceilDiv(const DimExpr &lhs, const DimExpr &rhs) {
  if (rhs.isConstant())
    return floorDiv(lhs + rhs - 1, rhs);
  return -floorDiv(-lhs, rhs);
}

DimExpr pdop::mod(const DimExpr &lhs, const DimExpr &rhs) {
  return lhs - floorDiv(lhs, rhs) * rhs;
}

DimExpr pdop::scale(const DimExpr &extent, double factor) {
  // With few significant bits in the factor, the product is exact.
  constexpr int64_t kExactUnit = 1 << 10;
  double units = factor * kExactUnit;
  if (units == std::floor(units) && factor <= kExactUnit)
    return floorDiv(extent * static_cast<int64_t>(units), kExactUnit);

  auto apply = [&](int64_t value) {
    double scaled = static_cast<double>(std::max<int64_t>(value, 0)) * factor;
    return value == Interval::kInfinity || scaled > 0x1p62
               ? Interval::kInfinity
               : static_cast<int64_t>(scaled);
  };
  Interval range = extent.getRange();
  if (extent.isConstant())
    return apply(extent.getOffset());
  return makeAtom(AtomKind::Scaled, extent,
                  {apply(range.min), apply(range.max)}, factor);
}

//===----------------------------------------------------------------------===//
// Associative operations
//===----------------------------------------------------------------------===//

/// The sorted, distinct operands of `kind` applied to two expressions.
static Dims flattenOperands(AtomKind kind, const DimExpr &lhs,
                            const DimExpr &rhs) {
  Dims operands;
  for (const DimExpr *side : {&lhs, &rhs}) {
    Atom atom = side->getAtom();
    if (atom && atom->kind == kind)
      llvm::append_range(operands, atom->operands);
    else
      operands.push_back(*side);
  }
  llvm::sort(operands, [](const DimExpr &a, const DimExpr &b) {
    return compare(a, b) < 0;
  });
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
  return operands;
}

static DimExpr makeExtremum(AtomKind kind, const DimExpr &lhs,
                            const DimExpr &rhs) {
  bool isMin = kind == AtomKind::Min;
  auto pick = [&](int64_t a, int64_t b) {
    return isMin ? std::min(a, b) : std::max(a, b);
  };
  auto beats = [&](const DimExpr &a, const DimExpr &b) {
    if (a.isConstant() && b.isConstant())
      return pick(a.getOffset(), b.getOffset()) == a.getOffset();
    return (isMin ? b - a : a - b).getRange().min >= 0;
  };
  if (beats(lhs, rhs))
    return lhs;
  if (beats(rhs, lhs))
    return rhs;

  Dims kept;
  for (const DimExpr &operand : flattenOperands(kind, lhs, rhs)) {
    if (llvm::any_of(kept, [&](const DimExpr &e) { return beats(e, operand); }))
      continue;
    llvm::erase_if(kept, [&](const DimExpr &e) { return beats(operand, e); });
    kept.push_back(operand);
  }
  if (kept.size() == 1)
    return kept.front();
  Interval left = lhs.getRange();
  Interval right = rhs.getRange();
  return makeAtom(kind, kept,
                  {pick(left.min, right.min), pick(left.max, right.max)});
}

DimExpr pdop::min(const DimExpr &lhs, const DimExpr &rhs) {
  return makeExtremum(AtomKind::Min, lhs, rhs);
}

DimExpr pdop::max(const DimExpr &lhs, const DimExpr &rhs) {
  return makeExtremum(AtomKind::Max, lhs, rhs);
}

DimExpr pdop::broadcast(const DimExpr &lhs, const DimExpr &rhs) {
  if (lhs == rhs || rhs == 1)
    return lhs;
  if (lhs == 1 || rhs.isConstant())
    return rhs;
  if (!lhs.mayEqual(1))
    return lhs;
  if (!rhs.mayEqual(1))
    return rhs;
  Interval left = lhs.getRange();
  Interval right = rhs.getRange();
  return makeAtom(
      AtomKind::Broadcast, flattenOperands(AtomKind::Broadcast, lhs, rhs),
      {std::min(left.min, right.min), std::max(left.max, right.max)});
}

DimExpr AtomNode::rebuild(ArrayRef<DimExpr> newOperands) const {
  auto fold = [&](DimExpr (*combine)(const DimExpr &, const DimExpr &)) {
    return std::accumulate(newOperands.begin() + 1, newOperands.end(),
                           newOperands.front(), combine);
  };
  switch (kind) {
  case Kind::Symbol:
    return DimExpr::symbol(symbol, range);
  case Kind::FloorDiv:
    return fold(floorDiv);
  case Kind::Min:
    return fold(min);
  case Kind::Max:
    return fold(max);
  case Kind::Broadcast:
    return fold(broadcast);
  case Kind::Scaled:
    return scale(newOperands.front(), factor);
  }
  llvm_unreachable("unknown kind of atom");
}
