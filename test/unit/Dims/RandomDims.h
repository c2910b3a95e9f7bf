//===- RandomDims.h - Random expressions with known values ------*- C++ -*-===//

#ifndef PDOP_TEST_UNIT_DIMS_RANDOMDIMS_H
#define PDOP_TEST_UNIT_DIMS_RANDOMDIMS_H

#include "PdOp/Dims/DimFacts.h"

#include <ostream>
#include <random>

namespace mlir::pdop {

/// An expression, and the value that plain integer arithmetic gave for the
/// steps that built it.
struct SampleDim {
  DimExpr expr;
  int64_t value;
};

struct SampleConstraint {
  Constraint constraint;
  bool holds;
};

/// A few symbols with values, and random expressions of them. Each expression
/// meets the preconditions of its operations for those values.
class RandomDims {
public:
  explicit RandomDims(uint64_t seed);

  int64_t between(int64_t least, int64_t most);
  SampleDim drawDim(int depth);
  SampleConstraint drawConstraint(int depth);

  /// Interprets a normal form.
  int64_t evaluate(const DimExpr &expr) const;
  bool evaluate(const Constraint &constraint) const;
  int64_t getValue(unsigned symbol) const { return symbols[symbol].value; }
  /// The symbols' values, for a failure's message.
  std::string str() const;

private:
  int64_t evaluateAtom(const AtomNode &atom) const;
  std::optional<SampleDim> combine(const SampleDim &lhs, const SampleDim &rhs);

  std::mt19937_64 engine;
  SmallVector<SampleDim> symbols;
};

inline std::ostream &operator<<(std::ostream &os, const DimExpr &expr) {
  return os << expr.str();
}

inline std::ostream &operator<<(std::ostream &os,
                                const Constraint &constraint) {
  return os << constraint.str(nullptr);
}

} // namespace mlir::pdop

#endif // PDOP_TEST_UNIT_DIMS_RANDOMDIMS_H
