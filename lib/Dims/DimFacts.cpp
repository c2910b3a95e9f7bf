//===- DimFacts.cpp - What is known about dimensions ----------------------===//

#include "PdOp/Dims/DimFacts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

using namespace mlir;
using namespace mlir::pdop;

std::string Constraint::str(DimExpr::SymbolNamer namer) const {
  std::string left = lhs.str(namer);
  std::string right = rhs.str(namer);
  switch (kind) {
  case Kind::Equal:
    return left + " must equal " + right;
  case Kind::Broadcastable:
    return left + " must equal " + right + ", or either must be 1";
  case Kind::Expandable:
    return left + " must equal " + right + " or 1";
  case Kind::AtLeast:
    return left + " must be at least " + right;
  case Kind::Divisible:
    return left + " must be a multiple of " + right;
  }
  llvm_unreachable("unknown kind of constraint");
}

DimExpr DimFacts::simplify(const DimExpr &expr) {
  return expr.mapFactors([&](const Atom &atom) { return simplifyAtom(atom); });
}

DimExpr DimFacts::simplifyAtom(const Atom &atom) {
  DimExpr key(atom);
  // An atom stands for itself meanwhile, which ends any cycle of replacements.
  auto [entry, isNew] = simplified.try_emplace(key, key);
  if (!isNew)
    return entry->second;

  DimExpr result = key;
  if (auto equal = replacements.find(key); equal != replacements.end()) {
    result = simplify(DimExpr(equal->second));
  } else if (!atom->isSymbol()) {
    Dims operands;
    for (const DimExpr &operand : atom->operands)
      operands.push_back(simplify(operand));
    result = atom->rebuild(operands).mapFactors([&](const Atom &factor) {
      DimExpr rebuilt(factor);
      return replacements.contains(rebuilt) ? simplifyAtom(factor) : rebuilt;
    });
  } else if (auto known = symbols.find(atom->symbol); known != symbols.end()) {
    auto [range, step] = known->second;
    result = floorDiv(DimExpr::symbol(atom->symbol, range), step) * step;
  }
  simplified[key] = result;
  return result;
}

Constraint DimFacts::simplify(const Constraint &constraint) {
  using Kind = Constraint::Kind;
  Constraint result{constraint.kind, simplify(constraint.lhs),
                    simplify(constraint.rhs)};
  if (result.kind == Kind::Broadcastable) {
    if (!result.lhs.mayEqual(1))
      result = {Kind::Expandable, result.rhs, result.lhs};
    else if (!result.rhs.mayEqual(1))
      result.kind = Kind::Expandable;
    else if (compare(result.lhs, result.rhs) > 0)
      std::swap(result.lhs, result.rhs);
  }
  if (result.kind == Kind::Expandable) {
    if (!result.lhs.mayEqual(1) || result.rhs == 1)
      result.kind = Kind::Equal;
  }
  return result;
}

/// Whether `whole` is a broadcast that `part` takes part in.
static bool isBroadcastOf(const DimExpr &whole, const DimExpr &part) {
  return whole.getAtom() &&
         whole.getAtom()->kind == AtomNode::Kind::Broadcast &&
         broadcast(whole, part) == whole;
}

std::optional<bool> DimFacts::decide(const Constraint &constraint) const {
  const auto &[kind, lhs, rhs] = constraint;
  if (assumed[static_cast<size_t>(kind)].contains({lhs, rhs}))
    return true;

  auto isZero = [](const DimExpr &expr) -> std::optional<bool> {
    if (expr == 0 || !expr.mayEqual(0))
      return expr == 0;
    return std::nullopt;
  };
  switch (kind) {
  case Constraint::Kind::Equal:
    return isZero(lhs - rhs);
  case Constraint::Kind::Divisible:
    return isZero(mod(lhs, rhs));
  case Constraint::Kind::AtLeast: {
    Interval margin = (lhs - rhs).getRange();
    if (margin.min >= 0 || margin.max < 0)
      return margin.min >= 0;
    return std::nullopt;
  }
  case Constraint::Kind::Broadcastable:
    if (rhs == 1 || isBroadcastOf(lhs, rhs))
      return true;
    [[fallthrough]];
  case Constraint::Kind::Expandable:
    if (lhs == 1 || lhs == rhs || isBroadcastOf(rhs, lhs))
      return true;
    return std::nullopt;
  }
  llvm_unreachable("unknown kind of constraint");
}

void DimFacts::assume(const Constraint &constraint) {
  const auto &[kind, lhs, rhs] = constraint;
  assumed[static_cast<size_t>(kind)].insert({lhs, rhs});
  if (kind == Constraint::Kind::Equal)
    return assumeZero(lhs - rhs);
  if (kind == Constraint::Kind::AtLeast)
    return assumeNonNegative(lhs - rhs);
  if (kind != Constraint::Kind::Divisible || !rhs.isConstant() ||
      lhs.getTerms().size() != 1 || lhs.getOffset() % rhs.getOffset() != 0 ||
      lhs.getTerms()[0].factors.size() != 1)
    return;

  // A symbol that is a multiple of m already appears as `s floordiv m`.
  const DimExpr::Term &term = lhs.getTerms()[0];
  int64_t step = rhs.getOffset() / std::gcd(rhs.getOffset(), lhs.getContent());
  Atom atom = term.factors[0];
  int64_t divisor = atom->getConstantDivisor().value_or(1);
  if (divisor != 1)
    atom = atom->operands[0].getAtom();
  if (!atom || !atom->isSymbol() ||
      symbols.lookup(atom->symbol).multipleOf != divisor ||
      llvm::MulOverflow(step, divisor, step))
    return;
  symbols[atom->symbol].multipleOf = step;
  narrow(atom, {});
}

void DimFacts::assumeZero(const DimExpr &expr) {
  assumeNonNegative(expr);
  assumeNonNegative(-expr);

  unsigned newest = 0;
  expr.walk([&](const Atom &atom) { newest = std::max(newest, atom->symbol); });
  DimExpr reduced = floorDiv(expr, expr.getContent());
  for (const DimExpr::Term &term : reduced.getTerms()) {
    const Atom &atom = term.factors[0];
    if (term.factors.size() != 1 || std::abs(term.coefficient) != 1 ||
        atom->symbol != newest)
      continue;
    DimExpr equal = (DimExpr(term) - reduced) * term.coefficient;
    bool recurs = false;
    equal.walk([&](const Atom &other) { recurs |= compare(other, atom) == 0; });
    if (recurs)
      continue;
    if (atom->range.min != -Interval::kInfinity)
      assumeNonNegative(equal - atom->range.min);
    if (atom->range.max != Interval::kInfinity)
      assumeNonNegative(atom->range.max - equal);
    replacements[DimExpr(atom)] = equal;
    simplified.clear();
    return;
  }
}

void DimFacts::assumeNonNegative(const DimExpr &expr) {
  if (expr.getTerms().size() != 1)
    return;
  // Dividing leaves `factors + offset` or `offset - factors`.
  DimExpr reduced = floorDiv(expr, expr.getContent());
  const DimExpr::Term &term = reduced.getTerms()[0];
  int64_t offset = std::max(reduced.getOffset(), -Interval::kInfinity);
  if (term.factors.size() == 1) {
    narrow(term.factors[0], term.coefficient > 0
                                ? Interval::atLeast(-offset)
                                : Interval{-Interval::kInfinity, offset});
    return;
  }
  // No factor of a positive product is 0.
  if (term.coefficient > 0 && offset < 0)
    for (const Atom &atom : term.factors)
      if (atom->range.min == 0)
        narrow(atom, Interval::atLeast(1));
}

void DimFacts::narrow(const Atom &atom, Interval range) {
  // Bounds beyond this say nothing useful, and arithmetic on them could wrap.
  auto isUseful = [](int64_t bound) { return llvm::isInt<32>(bound); };
  if (std::optional<int64_t> divisor = atom->getConstantDivisor()) {
    if (isUseful(range.min) && isUseful(*divisor))
      assumeNonNegative(atom->operands[0] - range.min * *divisor);
    if (isUseful(range.max) && isUseful(*divisor))
      assumeNonNegative((range.max + 1) * *divisor - 1 - atom->operands[0]);
  }
  if (!atom->isSymbol())
    return;

  auto &[known, step] = symbols[atom->symbol];
  known.min = std::max({known.min, atom->range.min, range.min});
  known.max = std::min({known.max, atom->range.max, range.max});
  if (isUseful(known.min))
    known.min = llvm::divideCeilSigned(known.min, step) * step;
  simplified.clear();
}
