//===- Formula.h - Writing ops as formulas ----------------------*- C++ -*-===//
//
// Decomposition rules use this to read like the mathematics:
//
//   Tensor x = formula(getX());
//   return {1 / (1 + exp(-x))};
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_DIALECT_PDOP_FORMULA_H
#define PDOP_DIALECT_PDOP_FORMULA_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::pdop {

class Formula;

/// A tensor value that operators and functions build ops on.
class Tensor {
public:
  Tensor(Formula &formula, Value value) : formula(&formula), value(value) {}
  operator Value() const { return value; }

  Formula &getFormula() const { return *formula; }
  RankedTensorType getType() const {
    return llvm::cast<RankedTensorType>(value.getType());
  }
  Type getElementType() const { return getType().getElementType(); }
  int64_t getRank() const { return getType().getRank(); }

  /// A scalar of this tensor's element type.
  Tensor scalar(double number) const;
  /// Converts to another element type, if it differs.
  Tensor to(Type elementType) const;
  /// Converts `f16` and `bf16` to `f32`, to compute in.
  Tensor widened() const;

  /// One extent, as an `i64` vector of length 1.
  Tensor extent(int64_t axis) const;
  /// The product of some extents, likewise.
  Tensor extent(ArrayRef<int64_t> axes) const;
  /// Every extent, likewise.
  std::vector<Tensor> extents() const;

private:
  Formula *formula;
  Value value;
};

/// Builds ops at one place, inferring their types.
class Formula {
public:
  Formula(OpBuilder &builder, Location loc) : builder(builder), loc(loc) {}

  Tensor operator()(Value value) { return {*this, value}; }
  Tensor scalar(double number, Type elementType);
  /// An `i64` vector.
  Tensor integers(ArrayRef<int64_t> values);

  /// Builds any op with one result, and folds it if it can be.
  template <typename Op, typename... Arguments>
  Tensor create(Arguments &&...arguments) {
    return {*this, builder.createOrFold<Op>(
                       loc, std::forward<Arguments>(arguments)...)};
  }

  OpBuilder &getBuilder() { return builder; }
  Location getLoc() const { return loc; }

private:
  OpBuilder &builder;
  Location loc;
};

/// Declares a function of two tensors, either of which may be a number.
#define PDOP_DECLARE_BINARY(NAME)                                              \
  Tensor NAME(Tensor x, Tensor y);                                             \
  inline Tensor NAME(Tensor x, double y) { return NAME(x, x.scalar(y)); }      \
  inline Tensor NAME(double x, Tensor y) { return NAME(y.scalar(x), y); }

PDOP_DECLARE_BINARY(operator+)
PDOP_DECLARE_BINARY(operator-)
PDOP_DECLARE_BINARY(operator*)
PDOP_DECLARE_BINARY(operator/)
PDOP_DECLARE_BINARY(maximum)
PDOP_DECLARE_BINARY(minimum)
PDOP_DECLARE_BINARY(fmax)
PDOP_DECLARE_BINARY(pow)
PDOP_DECLARE_BINARY(floorDivide)
PDOP_DECLARE_BINARY(operator%)

// These give tensors of booleans.
PDOP_DECLARE_BINARY(equal)
PDOP_DECLARE_BINARY(notEqual)
PDOP_DECLARE_BINARY(operator<)
PDOP_DECLARE_BINARY(operator<=)
PDOP_DECLARE_BINARY(operator>)
PDOP_DECLARE_BINARY(operator>=)
Tensor logicalAnd(Tensor x, Tensor y);
Tensor logicalOr(Tensor x, Tensor y);
Tensor logicalNot(Tensor x);

Tensor where(Tensor condition, Tensor x, Tensor y);
inline Tensor where(Tensor condition, Tensor x, double y) {
  return where(condition, x, x.scalar(y));
}
inline Tensor where(Tensor condition, double x, Tensor y) {
  return where(condition, y.scalar(x), y);
}

inline Tensor operator-(Tensor x) { return x * -1; }

Tensor abs(Tensor x);
Tensor cos(Tensor x);
Tensor erf(Tensor x);
Tensor exp(Tensor x);
Tensor floor(Tensor x);
Tensor log(Tensor x);
Tensor log1p(Tensor x);
Tensor sqrt(Tensor x);
/// A half goes to the even neighbour.
Tensor rint(Tensor x);
Tensor tanh(Tensor x);

// An empty list of axes means all of them.
Tensor reduceSum(Tensor x, ArrayRef<int64_t> axes, bool keepdim = true);
Tensor reduceMax(Tensor x, ArrayRef<int64_t> axes, bool keepdim = true);
Tensor reduceMin(Tensor x, ArrayRef<int64_t> axes, bool keepdim = true);
Tensor reduceMean(Tensor x, ArrayRef<int64_t> axes, bool keepdim = true);

Tensor concat(ArrayRef<Tensor> parts, int64_t axis);
/// `start` and `end` are `i64` vectors of length 1.
Tensor slice(Tensor x, int64_t axis, Tensor start, Tensor end);
Tensor transpose(Tensor x, ArrayRef<int64_t> permutation);
Tensor unsqueeze(Tensor x, ArrayRef<int64_t> axes);
/// `extents` are `i64` vectors, which together give the shape.
Tensor reshape(Tensor x, ArrayRef<Tensor> extents);
Tensor expand(Tensor x, Tensor shape);
/// Repeats `x` to the shape of `model`.
Tensor expandLike(Tensor x, Tensor model);
/// The only element of `x`, with rank 0.
Tensor toScalar(Tensor x);
/// Lays a vector along `axis` of a tensor of rank `rank`, to broadcast there.
Tensor alongAxis(Tensor vector, int64_t axis, int64_t rank);

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_FORMULA_H
