//===- DimRange.cpp - Bounds on dimensions --------------------------------===//

#include "PdOp/Dims/DimExpr.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::pdop;

constexpr int64_t kUnbounded = Interval::kInfinity;

/// Larger finite bounds are given up, so that sums cannot overflow.
constexpr int64_t kLargestBound = int64_t{1} << 48;

static bool isUnbounded(int64_t bound) {
  return bound > kLargestBound || bound < -kLargestBound;
}

static Interval addRanges(Interval lhs, Interval rhs) {
  auto add = [](int64_t a, int64_t b, int64_t unbounded) {
    return isUnbounded(a) || isUnbounded(b) ? unbounded : a + b;
  };
  return {add(lhs.min, rhs.min, -kUnbounded),
          add(lhs.max, rhs.max, kUnbounded)};
}

static Interval multiplyRanges(Interval lhs, Interval rhs) {
  auto multiply = [](int64_t a, int64_t b) {
    int64_t result = 0;
    if (llvm::MulOverflow(a, b, result) || isUnbounded(result))
      return (a < 0) == (b < 0) ? kUnbounded : -kUnbounded;
    return result;
  };
  auto [min, max] =
      std::minmax({multiply(lhs.min, rhs.min), multiply(lhs.min, rhs.max),
                   multiply(lhs.max, rhs.min), multiply(lhs.max, rhs.max)});
  return {min, max};
}

/// Bounds each term by itself.
static Interval boundTerms(const DimExpr &expr) {
  Interval sum{expr.getOffset(), expr.getOffset()};
  for (const DimExpr::Term &term : expr.getTerms()) {
    Interval range{term.coefficient, term.coefficient};
    for (const Atom &atom : term.factors)
      range = multiplyRanges(range, atom->range);
    sum = addRanges(sum, range);
  }
  return sum;
}

/// Bounds terms together, such as those of `x - 2 * (x floordiv 2)`, by writing
/// `a floordiv c` as `(a - r) / c` for some `r` from 0 to `c - 1`.
static Interval boundWithoutDivisions(const DimExpr &expr, unsigned budget) {
  Interval range = boundTerms(expr);
  if (budget == 0 || expr.getTerms().size() < 2)
    return range;

  // Coefficients must not wrap when they are multiplied.
  constexpr int64_t kLargestFactor = 1 << 20;
  auto isSmall = [](const DimExpr &e) {
    auto fits = [](int64_t n) {
      return -kLargestFactor < n && n < kLargestFactor;
    };
    return fits(e.getOffset()) &&
           llvm::all_of(e.getTerms(), [&](const DimExpr::Term &term) {
             return fits(term.coefficient);
           });
  };
  for (const DimExpr::Term &term : llvm::reverse(expr.getTerms())) {
    const Atom &atom = term.factors.front();
    std::optional<int64_t> divisor = atom->getConstantDivisor();
    if (term.factors.size() != 1 || !divisor || !isSmall(*divisor) ||
        !isSmall(expr) || !isSmall(atom->operands[0]))
      continue;
    DimExpr multiple = (expr - DimExpr(term)) * *divisor +
                       atom->operands[0] * term.coefficient;
    Interval scaled =
        addRanges(boundWithoutDivisions(multiple, budget - 1),
                  multiplyRanges({0, *divisor - 1},
                                 {-term.coefficient, -term.coefficient}));
    if (!isUnbounded(scaled.min))
      range.min =
          std::max(range.min, llvm::divideCeilSigned(scaled.min, *divisor));
    if (!isUnbounded(scaled.max))
      range.max =
          std::min(range.max, llvm::divideFloorSigned(scaled.max, *divisor));
    break;
  }
  return range;
}

Interval DimExpr::getRange() const {
  return boundWithoutDivisions(*this, /*budget=*/4);
}
