//===- ScalarFormula.h - Coordinates as formulas ----------------*- C++ -*-===//
//
// Lets a kernel's body compute where it reads, and with what weight, in
// operators:
//
//   Scalar place = ratio * (Scalar(b, index).to(f32) + 0.5) - 0.5;
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_SCALARFORMULA_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_SCALARFORMULA_H

#include "Scalars.h"

namespace mlir::pdop {

/// An index, a signed integer, a float or a condition, which operators build
/// ops on.
class Scalar {
public:
  Scalar(ScalarBuilder &builder, Value value)
      : builder(&builder), value(value) {}
  static Scalar get(ScalarBuilder &builder, double number, Type type);
  operator Value() const { return value; }

  ScalarBuilder &getBuilder() const { return *builder; }
  Type getType() const { return value.getType(); }

  /// A constant of this scalar's type.
  Scalar like(double number) const { return get(*builder, number, getType()); }
  /// Converts to any other type. A float is truncated, and must fit.
  Scalar to(Type type) const;
  Scalar toIndex() const { return to(builder->getIndexType()); }

private:
  ScalarBuilder *builder;
  Value value;
};

/// Declares a function of two scalars, of which the second may be a number or a
/// value from outside the kernel. It builds with the first one's builder.
#define PDOP_DECLARE_SCALAR_BINARY(NAME)                                       \
  Scalar NAME(Scalar x, Value y);                                              \
  inline Scalar NAME(Scalar x, double y) { return NAME(x, x.like(y)); }

PDOP_DECLARE_SCALAR_BINARY(operator+)
PDOP_DECLARE_SCALAR_BINARY(operator-)
PDOP_DECLARE_SCALAR_BINARY(operator*)
// Of integers, `x` must not be negative and `y` must be positive.
PDOP_DECLARE_SCALAR_BINARY(operator/)
PDOP_DECLARE_SCALAR_BINARY(operator%)
// These keep a NaN.
PDOP_DECLARE_SCALAR_BINARY(minimum)
PDOP_DECLARE_SCALAR_BINARY(maximum)
// These are false for a NaN.
PDOP_DECLARE_SCALAR_BINARY(operator<)
PDOP_DECLARE_SCALAR_BINARY(operator<=)
PDOP_DECLARE_SCALAR_BINARY(operator>)
PDOP_DECLARE_SCALAR_BINARY(operator>=)
PDOP_DECLARE_SCALAR_BINARY(operator==)
// This is true for a NaN.
PDOP_DECLARE_SCALAR_BINARY(operator!=)

inline Scalar operator-(double x, Scalar y) { return y.like(x) - y; }

Scalar both(Scalar x, Value y);
// Both operands are always computed.
inline Scalar operator&&(Scalar x, Value y) { return both(x, y); }
Scalar operator||(Scalar x, Value y);
Scalar operator!(Scalar x);

Scalar choose(Scalar condition, Value x, Value y);
Scalar absolute(Scalar x);
Scalar cosine(Scalar x);
Scalar exponential(Scalar x);
Scalar logarithmBase2(Scalar x);
Scalar logOnePlus(Scalar x);
/// A half goes away from zero.
Scalar roundAway(Scalar x);
Scalar roundDown(Scalar x);
Scalar roundUp(Scalar x);
Scalar roundToEven(Scalar x);
Scalar sine(Scalar x);
Scalar squareRoot(Scalar x);

inline Scalar isNaN(Scalar x) { return x != Value(x); }

/// `x` limited to [0, `last`].
inline Scalar clampTo(Scalar x, Value last) {
  return minimum(maximum(x, 0), last);
}

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_SCALARFORMULA_H
