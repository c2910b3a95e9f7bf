//===- Encoding.h - Floats as narrow integers -------------------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_FUSION_ENCODING_H
#define PDOP_LIB_CODEGEN_FUSION_ENCODING_H

#include "PdOp/Dialect/PdOp/Constants.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace mlir::pdop {

/// How the factors of a contraction become words for `kernel.dot`. The word at
/// index i holds the numbers at i, i + n, i + 2n and so on, where n is the
/// count of words. A vector of words thus comes from whole vectors of numbers.
struct Encoding {
  /// The numbers in a word.
  int64_t parts;
  /// Whether the factors are whole and fit a byte, and so need no scaling.
  bool isExact;
  /// What is added to each input, where bytes must have no sign.
  int32_t offset = 0;
};

/// Adding this to a small number rounds it, and leaves it in the low bits.
constexpr float kRounder = 0x1.8p23;

/// The norm that a row of inputs is scaled to, unless it is exact. By the
/// Cauchy-Schwarz inequality, no sum exceeds the product of two norms. Both
/// leave room for rounding, up to `kDeepestSum` terms.
constexpr float kRowNorm = 32000;
constexpr float kColumnNorm = 65000;
constexpr int64_t kDeepestSum = 1 << 14;

/// Each tensor has the shape of the factor, but for the axis of the sum.
template <typename Tensor>
struct Encoded {
  Tensor words;
  /// What 1 stands for. Exact weights have none.
  Tensor steps;
  /// What each sum starts from, to undo an offset. Only weights have these.
  Tensor starts;
};

/// Builds the kernels that encode the first `depth` items of each row of
/// `tensor`. The step of a row that has a NaN or an infinity is one too.
Encoded<Value> encodeRows(ImplicitLocOpBuilder &b, Value tensor, int64_t depth,
                          Encoding encoding, StringRef label);

/// Whether each element of `tensor` is provably NaN, or whole and fits a byte.
bool holdsBytes(Value tensor);

/// Whether `encodeWeights` can take these `f32`, for an encoding that `isExact`
/// or not.
bool canEncodeWeights(const ConstantData &weights, bool isExact);

Encoded<ElementsAttr> encodeWeights(const ConstantData &weights, int64_t axis,
                                    Encoding encoding);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_FUSION_ENCODING_H
