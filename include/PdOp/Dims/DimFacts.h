//===- DimFacts.h - What is known about dimensions --------------*- C++ -*-===//

#ifndef PDOP_DIMS_DIMFACTS_H
#define PDOP_DIMS_DIMFACTS_H

#include "PdOp/Dims/DimExpr.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <array>

namespace mlir::pdop {

/// A relation between two dimensions.
struct Constraint {
  enum class Kind : uint8_t {
    Equal,
    /// Equal, or either is 1.
    Broadcastable,
    /// Equal, or `lhs` is 1.
    Expandable,
    AtLeast,
    /// `lhs` is a multiple of `rhs`, which is positive.
    Divisible
  };

  Kind kind;
  DimExpr lhs;
  DimExpr rhs;

  /// For example "H must be a multiple of 32".
  std::string str(DimExpr::SymbolNamer namer) const;
};

/// Constraints that are assumed to hold, and what follows from them.
class DimFacts {
public:
  /// Gives `symbol` this range, whichever range an expression brings for it.
  void declare(unsigned symbol, Interval range) {
    symbols[symbol].range = range;
  }

  /// Rewrites an expression with all that is known. An equality removes the
  /// later symbol, so the result needs no symbol that came after `expr`'s.
  DimExpr simplify(const DimExpr &expr);

  /// The same condition in its simplest form, given the facts.
  Constraint simplify(const Constraint &constraint);

  /// Whether a simplified constraint holds, if the facts settle that.
  std::optional<bool> decide(const Constraint &constraint) const;

  /// Adds a simplified constraint that `decide` leaves open.
  void assume(const Constraint &constraint);

private:
  DimExpr simplifyAtom(const Atom &atom);
  void assumeZero(const DimExpr &expr);
  void assumeNonNegative(const DimExpr &expr);
  void narrow(const Atom &atom, Interval range);

  struct SymbolFacts {
    Interval range;
    int64_t multipleOf = 1;
  };
  DenseMap<unsigned, SymbolFacts> symbols;
  /// From an atom to its equal.
  DenseMap<DimExpr, DimExpr> replacements;
  /// Per kind, so that a repeated constraint is recognised.
  std::array<DenseSet<std::pair<DimExpr, DimExpr>>, 5> assumed;
  /// Results of `simplifyAtom` since the facts last changed.
  DenseMap<DimExpr, DimExpr> simplified;
};

} // namespace mlir::pdop

#endif // PDOP_DIMS_DIMFACTS_H
