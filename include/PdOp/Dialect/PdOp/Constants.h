//===- Constants.h - Reading and making constants ---------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_CONSTANTS_H
#define PDOP_DIALECT_PDOP_CONSTANTS_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

namespace mlir::pdop {

/// Bytecode with more than this cannot be read from a small file or a pipe.
constexpr size_t kResourceAlignment = 16;

/// The elements of a dense attribute or a resource, without a copy.
struct ConstantData {
  /// Fails for booleans, which MLIR packs into bits, and for elided resources.
  static std::optional<ConstantData> get(Attribute attribute);

  /// The distance between neighbours along each dimension of `shape`, which the
  /// constant broadcasts to, in elements.
  SmallVector<int64_t> getStrides(ArrayRef<int64_t> shape) const;

  /// Whether the elements are `f32` or `f64`, which `getFloat` reads.
  bool holdsFloats() const;
  double getFloat(int64_t offset) const;

  ShapedType type;
  ArrayRef<char> bytes;
  /// Whether one stored element stands for all.
  bool isSplat;
};

/// Makes a constant that `fill` writes: a resource, unless it is small.
ElementsAttr makeConstant(ShapedType type, function_ref<void(char *)> fill);

/// Makes a constant of `type` whose element at each index is the one that
/// `strides` lead to in `source`, or zero for an offset beyond its end.
ElementsAttr gatherConstant(const ConstantData &source, ShapedType type,
                            ArrayRef<int64_t> strides);
/// Writes such elements to `destination`.
void gatherBytes(const ConstantData &source, ArrayRef<int64_t> shape,
                 ArrayRef<int64_t> strides, char *destination);

/// `value` converted as `pd_op.cast` would, throughout a tensor.
DenseElementsAttr makeSplat(ShapedType type, double value);

// Folders. Each returns null unless its operands are constants that it can
// handle and the result's type is static.

OpFoldResult foldReshaping(Value input, Attribute constant, Type resultType);
Attribute foldFloats(Attribute lhs, Attribute rhs, Type resultType,
                     function_ref<double(double, double)> compute);

/// The elements of a short constant list that a verified op uses.
SmallVector<int64_t> getConstantIntegers(Value list);
/// The elements of a constant float tensor; nothing if it is not one.
std::optional<SmallVector<double>> getConstantFloats(Value tensor);

/// Builds a constant `i64` vector.
Value buildIntegers(OpBuilder &builder, Location loc, ArrayRef<int64_t> values);

/// Where `axis` of a rank-4 tensor goes when that is transposed to `target`.
int64_t permuteAxis(int64_t axis, Layout target);
SmallVector<int64_t> permuteAxes(ArrayRef<int64_t> axes, Layout target);
/// Does the same to a constant list of axes, which other ops may share.
void permuteAxisOperand(OpBuilder &builder, OpOperand &axes, Layout target);

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_CONSTANTS_H
