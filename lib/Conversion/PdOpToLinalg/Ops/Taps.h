//===- Taps.h - Weighted sums of nearby pixels ------------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_TAPS_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_TAPS_H

#include "../ScalarFormula.h"

namespace mlir::pdop {

/// One place along an axis that a sample is made from.
struct Tap {
  /// Always in range.
  Value index;
  /// Null if it is the only tap.
  Value weight = nullptr;
  /// If this is false, the pixel counts as zero. Null stands for true.
  Value isInside = nullptr;
};

struct AxisTaps {
  int64_t axis;
  SmallVector<Tap, 4> taps;
};

// These go through `i32`, which vector instructions can convert and `i64` not.

/// A pixel's index as a float.
Scalar getPixelPlace(Scalar index, Type type);
/// The index `step` after the truncated `place`, or the nearest from 0 to
/// `last`. `place` is at least -1.
Value getPixelIndex(Scalar place, int step, Value last);

/// The tap at the whole number `place`, which may lie outside 0 to `last`.
Tap makeTapOrZero(Scalar place, Scalar last, Value weight);
/// The two such taps that interpolate linearly at `place`.
SmallVector<Tap, 4> makeLinearTapsOrZeros(Scalar place, Scalar last);

/// Sums the pixels of `x` at every combination of taps, times their weights.
/// `indices` supplies the other axes. The result has `x`'s element type.
Value blendTaps(ScalarBuilder &b, Value x, ValueRange indices,
                ArrayRef<AxisTaps> axes);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_TAPS_H
