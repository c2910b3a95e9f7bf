//===- Scalars.h - Arithmetic inside linalg ops -----------------*- C++ -*-===//
//
// `arith` has no unsigned types, so scalars are signless and each function here
// is told the tensor's element type.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_SCALARS_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_SCALARS_H

#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace mlir::pdop {

using ScalarBuilder = ImplicitLocOpBuilder;

enum class Arithmetic : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Maximum,
  Minimum,
  MaxNumber,
  MinNumber
};

/// Booleans count as unsigned.
bool isUnsignedElement(Type type);
Type getSignless(Type type);
/// `f32` for the half-precision types, and otherwise `type`.
Type getComputeType(Type type);
/// What a sum that is taken term by term needs in order not to drift: `f64` for
/// floats, and otherwise `type`.
Type getSumType(Type type);

/// Changes only the signedness of a scalar's type.
Value castSignedness(ScalarBuilder &b, Value scalar, Type type);
/// Converts as `pd_op.cast` does.
Value convertScalar(ScalarBuilder &b, Value scalar, Type from, Type to);
Value buildArithmetic(ScalarBuilder &b, Arithmetic kind, Type type, Value lhs,
                      Value rhs);

Value buildIndex(ScalarBuilder &b, int64_t value);
Value convertIndex(ScalarBuilder &b, Value index, Type type);

TypedAttr getZero(Type type);
/// Minus infinity, or the least integer.
TypedAttr getLowest(Type type);
/// Infinity, or the greatest integer.
TypedAttr getHighest(Type type);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_SCALARS_H
