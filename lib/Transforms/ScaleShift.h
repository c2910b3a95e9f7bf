//===- ScaleShift.h - Chains of arithmetic with constants -------*- C++ -*-===//

#ifndef PDOP_LIB_TRANSFORMS_SCALESHIFT_H
#define PDOP_LIB_TRANSFORMS_SCALESHIFT_H

#include "PdOp/Dialect/PdOp/Formula.h"

#include <optional>

namespace mlir::pdop {

/// Successive ops, each the only use of the one before, that together compute
/// `input * scale + shift` and keep the input's shape.
struct ScaleShift {
  /// The chain that starts with `first`, which uses `input`, if there is one.
  /// `variesAlong` says whether the constants may vary along an axis. They all
  /// vary along the same one.
  static std::optional<ScaleShift>
  match(Value input, Operation *first, function_ref<bool(int64_t)> variesAlong);

  bool scales() const;
  bool shifts() const;
  Value getResult() const { return ops.back()->getResult(0); }

  SmallVector<Operation *> ops;
  std::optional<int64_t> axis;
  /// An item for each position along `axis`, or one for all.
  SmallVector<double> scale{1.0};
  SmallVector<double> shift{0.0};
};

/// A constant with the rank and element type of `like`. It has `items` along
/// `axis`, and otherwise extents of 1.
Tensor buildChannelConstant(ArrayRef<double> items, Tensor like,
                            std::optional<int64_t> axis);

} // namespace mlir::pdop

#endif // PDOP_LIB_TRANSFORMS_SCALESHIFT_H
