//===- WinogradAxis.h - Winograd's method in one dimension ------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_ALGEBRA_WINOGRADAXIS_H
#define PDOP_LIB_CODEGEN_ALGEBRA_WINOGRADAXIS_H

#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace mlir::pdop {

/// Computes `outputs` neighbouring results of a filter by evaluating
/// polynomials at `points` points: zero, pairs of opposite numbers, and
/// infinity. One point leaves the axis as it is.
struct WinogradAxis {
  /// Every accurate way to apply a filter of `taps`.
  static std::vector<WinogradAxis> getChoices(int64_t taps);

  /// The taps that one transform can take.
  int64_t getPieceTaps() const { return points - outputs + 1; }
  /// Piece `i` starts at tap `i * outputs`, so it reads the tile `i` further
  /// on.
  int64_t getPieces() const {
    return llvm::divideCeilSigned(std::max<int64_t>(taps - getPieceTaps(), 0),
                                  outputs) +
           1;
  }

  /// What each tap adds to each point of each piece, as [piece][point][tap].
  SmallVector<double> getFilterMatrix() const;
  /// From a tile of `points` inputs to its values at the points.
  SmallVector<Value> transformInputs(ImplicitLocOpBuilder &b,
                                     ValueRange inputs) const;
  /// From the products at the points to the outputs, and then to a bound on the
  /// terms of each, which its rounding error is in proportion to.
  SmallVector<Value> transformProducts(ImplicitLocOpBuilder &b,
                                       ValueRange products) const;

  int64_t taps;
  int64_t outputs;
  int64_t points;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_ALGEBRA_WINOGRADAXIS_H
