//===- Interpolation.h - Resizing -------------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_INTERPOLATION_H
#define PDOP_DIALECT_PDOP_OPS_INTERPOLATION_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

namespace mlir::pdop {

/// What the operands and attributes of an interpolation come down to.
struct Resizing {
  static constexpr double kMaxFactor = 0x1p20;

  Value input;
  Layout layout;
  bool alignsCorners;
  /// Whether it lines up the centres of pixels, not their starts.
  bool alignsCentres;
  /// Whether the scale also gives the size.
  bool scalesSize = false;
  /// The scale that sets the sampling ratio, if it is constant...
  SmallVector<double> factors = {};
  /// ...and if it is not. Either has an item for each spatial axis, or one for
  /// all.
  Value computedFactors = nullptr;

  bool isScaled() const { return computedFactors || !factors.empty(); }
  double getFactor(int64_t i) const {
    return factors[factors.size() == 1 ? 0 : i];
  }
};

/// The layout in which reading `images` between their pixels is faster. With
/// the channels last, a vector shares one place, and needs no gather.
std::optional<Layout> getSamplingLayout(Value images, Layout current);

} // namespace mlir::pdop

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Interpolation.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_INTERPOLATION_H
