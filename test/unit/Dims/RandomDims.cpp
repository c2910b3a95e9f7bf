//===- RandomDims.cpp - Random expressions with known values --------------===//

#include "RandomDims.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::pdop;

static int64_t scaleInteger(int64_t value, double factor) {
  return static_cast<int64_t>(static_cast<double>(value) * factor);
}

static bool relate(Constraint::Kind kind, int64_t lhs, int64_t rhs) {
  switch (kind) {
  case Constraint::Kind::Equal:
    return lhs == rhs;
  case Constraint::Kind::Broadcastable:
    return lhs == rhs || lhs == 1 || rhs == 1;
  case Constraint::Kind::Expandable:
    return lhs == rhs || lhs == 1;
  case Constraint::Kind::AtLeast:
    return lhs >= rhs;
  case Constraint::Kind::Divisible:
    return rhs > 0 && lhs % rhs == 0;
  }
  llvm_unreachable("unknown kind of constraint");
}

RandomDims::RandomDims(uint64_t seed) : engine(seed) {
  // Small values often coincide, which equalities and broadcasts need.
  int64_t most = between(0, 1) ? 3 : 24;
  for (Interval range : {Interval::atLeast(0), Interval::atLeast(1), Interval(),
                         Interval{1, 8}, Interval::atLeast(0)})
    symbols.push_back(
        {DimExpr::symbol(symbols.size(), range),
         between(std::max(range.min, -most), std::min(range.max, most))});
}

/// The standard's distributions differ between libraries.
int64_t RandomDims::between(int64_t least, int64_t most) {
  return least + static_cast<int64_t>(engine() % (most - least + 1));
}

std::optional<SampleDim> RandomDims::combine(const SampleDim &lhs,
                                             const SampleDim &rhs) {
  const auto &[x, a] = lhs;
  const auto &[y, b] = rhs;
  int64_t operation = between(0, 10);
  if (operation <= 3 && b <= 0)
    return std::nullopt;
  switch (operation) {
  case 0:
  case 1:
    return SampleDim{floorDiv(x, y), llvm::divideFloorSigned(a, b)};
  case 2:
    return SampleDim{ceilDiv(x, y), llvm::divideCeilSigned(a, b)};
  case 3:
    return SampleDim{mod(x, y), llvm::mod(a, b)};
  case 4:
    return SampleDim{x + y, a + b};
  case 5:
    return SampleDim{x - y, a - b};
  case 6:
    return SampleDim{x * y, a * b};
  case 7:
    return SampleDim{min(x, y), std::min(a, b)};
  case 8:
    return SampleDim{max(x, y), std::max(a, b)};
  case 9:
    if (!relate(Constraint::Kind::Broadcastable, a, b))
      return std::nullopt;
    return SampleDim{broadcast(x, y), a == 1 ? b : a};
  default:
    if (a < 0)
      return std::nullopt;
    constexpr std::array kFactors{0.25, 0.7, 1.0 / 3, 1.5, 2.0, 2.3};
    double factor = kFactors[between(0, kFactors.size() - 1)];
    return SampleDim{scale(x, factor), scaleInteger(a, factor)};
  }
}

SampleDim RandomDims::drawDim(int depth) {
  if (depth == 0)
    return symbols[between(0, static_cast<int64_t>(symbols.size()) - 1)];
  SampleDim lhs = drawDim(depth - 1);
  int64_t constant = between(-2, 8);
  SampleDim rhs = between(0, 1)
                      ? SampleDim{constant, constant}
                      : drawDim(static_cast<int>(between(0, depth - 1)));
  if (between(0, 4) == 0)
    std::swap(lhs, rhs);
  while (true)
    if (std::optional<SampleDim> result = combine(lhs, rhs))
      return llvm::isInt<20>(result->value) ? *result : lhs;
}

SampleConstraint RandomDims::drawConstraint(int depth) {
  auto kind = static_cast<Constraint::Kind>(between(0, 4));
  SampleDim lhs = drawDim(static_cast<int>(between(0, depth)));
  SampleDim rhs = drawDim(static_cast<int>(between(0, depth)));
  if (int64_t constant = between(1, 8); between(0, 2) == 0)
    rhs = {constant, constant};

  // Many of the constraints only just hold, or only just fail.
  int64_t target = rhs.value;
  if (kind == Constraint::Kind::Divisible)
    target = std::max<int64_t>(target, 1);
  else if (between(0, 1))
    target = lhs.value + (between(0, 1) ? 0 : between(-1, 1));
  return {{kind, lhs.expr, rhs.expr + (target - rhs.value)},
          relate(kind, lhs.value, target)};
}

int64_t RandomDims::evaluateAtom(const AtomNode &atom) const {
  if (atom.isSymbol())
    return getValue(atom.symbol);
  int64_t result = evaluate(atom.operands.front());
  if (atom.kind == AtomNode::Kind::Scaled)
    return scaleInteger(result, atom.factor);
  for (const DimExpr &operand : llvm::drop_begin(atom.operands)) {
    int64_t next = evaluate(operand);
    if (atom.kind == AtomNode::Kind::FloorDiv)
      result = llvm::divideFloorSigned(result, std::max<int64_t>(next, 1));
    else if (atom.kind == AtomNode::Kind::Min)
      result = std::min(result, next);
    else if (atom.kind == AtomNode::Kind::Max)
      result = std::max(result, next);
    else if (result == 1)
      result = next;
  }
  return result;
}

int64_t RandomDims::evaluate(const DimExpr &expr) const {
  int64_t sum = expr.getOffset();
  for (const DimExpr::Term &term : expr.getTerms()) {
    int64_t value = term.coefficient;
    for (const Atom &atom : term.factors)
      value *= evaluateAtom(*atom);
    sum += value;
  }
  return sum;
}

bool RandomDims::evaluate(const Constraint &constraint) const {
  return relate(constraint.kind, evaluate(constraint.lhs),
                evaluate(constraint.rhs));
}

std::string RandomDims::str() const {
  std::string text;
  for (const SampleDim &symbol : symbols)
    text += "\n" + symbol.expr.str() + " = " + std::to_string(symbol.value);
  return text;
}
