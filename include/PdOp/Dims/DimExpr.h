//===- DimExpr.h - Symbolic dimensions --------------------------*- C++ -*-===//
//
// Integer expressions in a normal form: polynomials over atoms. MLIR's own
// simplifier is wrong on products and symbolic divisors, so it is not used.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_DIMS_DIMEXPR_H
#define PDOP_DIMS_DIMEXPR_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace mlir::pdop {

/// A closed range of integers. The extreme values mean "unbounded".
struct Interval {
  static constexpr int64_t kInfinity = std::numeric_limits<int64_t>::max();

  int64_t min = -kInfinity;
  int64_t max = kInfinity;

  static Interval atLeast(int64_t min) { return {min, kInfinity}; }
  bool contains(int64_t value) const { return min <= value && value <= max; }
};

struct AtomNode;
using Atom = std::shared_ptr<const AtomNode>;

/// An immutable expression. Equal normal forms prove equal values; the converse
/// holds for polynomials.
class DimExpr {
public:
  struct Term {
    int64_t coefficient;
    /// Sorted, and never empty.
    SmallVector<Atom, 2> factors;
  };
  using SymbolNamer = function_ref<std::string(unsigned)>;

  DimExpr(int64_t constant = 0) : offset(constant) {}
  explicit DimExpr(Atom atom);
  explicit DimExpr(Term term);

  /// `range` helps simplification, and is no part of the symbol's identity.
  static DimExpr symbol(unsigned id, Interval range = Interval::atLeast(0));

  ArrayRef<Term> getTerms() const { return terms; }
  int64_t getOffset() const { return offset; }
  bool isConstant() const { return terms.empty(); }
  std::optional<int64_t> getConstant() const;
  /// The atom that is this whole expression, or null.
  Atom getAtom() const;

  Interval getRange() const;
  /// The greatest common divisor of the terms' coefficients, or 0.
  int64_t getContent() const;
  /// False only if the expression provably differs from `value`.
  bool mayEqual(int64_t value) const;

  /// Visits each distinct atom, nested ones included.
  void walk(function_ref<void(const Atom &)> visit) const;
  /// Replaces each factor of each term.
  DimExpr mapFactors(function_ref<DimExpr(const Atom &)> map) const;
  /// Replaces the symbols for which `lookUp` has a value.
  DimExpr
  substitute(function_ref<std::optional<DimExpr>(unsigned)> lookUp) const;

  uint64_t getHash() const;
  /// Without `namer`, symbols are s0, s1 and so on.
  std::string str(SymbolNamer namer = nullptr) const;

  DimExpr &operator+=(const DimExpr &other);
  DimExpr &operator*=(const DimExpr &other);

private:
  std::vector<Term> terms;
  int64_t offset = 0;
};

/// What a polynomial cannot express.
struct AtomNode {
  enum class Kind : uint8_t { Symbol, FloorDiv, Min, Max, Broadcast, Scaled };

  Kind kind;
  /// A symbol's id; otherwise the greatest id among the operands.
  unsigned symbol;
  std::vector<DimExpr> operands;
  /// Of a `Scaled` atom.
  double factor;
  Interval range;
  uint64_t hash;

  bool isSymbol() const { return kind == Kind::Symbol; }
  /// The divisor of a division by a constant.
  std::optional<int64_t> getConstantDivisor() const;
  /// The same operation on other operands, simplified.
  DimExpr rebuild(ArrayRef<DimExpr> newOperands) const;
};

/// Total orders, in which later symbols come last.
int compare(const Atom &lhs, const Atom &rhs);
int compare(const DimExpr &lhs, const DimExpr &rhs);

inline bool operator==(const DimExpr &lhs, const DimExpr &rhs) {
  return compare(lhs, rhs) == 0;
}
inline bool operator!=(const DimExpr &lhs, const DimExpr &rhs) {
  return !(lhs == rhs);
}
inline DimExpr operator+(DimExpr lhs, const DimExpr &rhs) { return lhs += rhs; }
inline DimExpr operator*(DimExpr lhs, const DimExpr &rhs) { return lhs *= rhs; }
inline DimExpr operator-(const DimExpr &value) { return value * -1; }
inline DimExpr operator-(const DimExpr &lhs, const DimExpr &rhs) {
  return lhs + -rhs;
}

/// The divisor must be positive wherever the result is used.
DimExpr floorDiv(const DimExpr &lhs, const DimExpr &rhs);
DimExpr ceilDiv(const DimExpr &lhs, const DimExpr &rhs);
DimExpr mod(const DimExpr &lhs, const DimExpr &rhs);
DimExpr min(const DimExpr &lhs, const DimExpr &rhs);
DimExpr max(const DimExpr &lhs, const DimExpr &rhs);
/// The one of two extents that is not 1. They must be broadcastable.
DimExpr broadcast(const DimExpr &lhs, const DimExpr &rhs);
/// A non-negative extent times a positive factor, rounded first to `double` and
/// then down, which is not always the floor of the exact product.
DimExpr scale(const DimExpr &extent, double factor);
DimExpr product(ArrayRef<DimExpr> factors);

/// The extents of a tensor, or the elements of a small one.
using Dims = SmallVector<DimExpr, 4>;

} // namespace mlir::pdop

template <>
struct llvm::DenseMapInfo<mlir::pdop::DimExpr> {
  using DimExpr = mlir::pdop::DimExpr;
  // A term with the coefficient 0 occurs in no normal form.
  static DimExpr getEmptyKey() { return DimExpr(DimExpr::Term{0, {}}); }
  static DimExpr getTombstoneKey() { return getEmptyKey() + 1; }
  static unsigned getHashValue(const DimExpr &value) { return value.getHash(); }
  static bool isEqual(const DimExpr &lhs, const DimExpr &rhs) {
    return lhs == rhs;
  }
};

#endif // PDOP_DIMS_DIMEXPR_H
