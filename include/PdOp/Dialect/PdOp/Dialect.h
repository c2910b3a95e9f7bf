//===- Dialect.h - The pd_op dialect ----------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_DIALECT_H
#define PDOP_DIALECT_PDOP_DIALECT_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Dialect.h"

#include "PdOp/Dialect/PdOp/Dialect.h.inc"
#include "PdOp/Dialect/PdOp/Enums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "PdOp/Dialect/PdOp/Attributes.h.inc"

namespace mlir::pdop {

inline int64_t getChannelAxis(Layout layout, int64_t rank) {
  return layout == Layout::NCHW ? 1 : rank - 1;
}

/// The axis of the `index`th spatial dimension: height, then width.
inline int64_t getSpatialAxis(Layout layout, int64_t index) {
  return index + (layout == Layout::NCHW ? 2 : 1);
}

/// The `perm` of a transpose from the other layout to `target`.
inline SmallVector<int64_t> getPermutationTo(Layout target) {
  if (target == Layout::NHWC)
    return {0, 2, 3, 1};
  return {0, 3, 1, 2};
}

/// The name of the layer that `loc` is in, or an empty string.
StringRef getLayerName(Location loc);

/// Tells a user where something is: "conv2d in layer /Net/Conv2D/".
std::string describeInLayer(StringRef what, Location loc);

namespace detail {
#define PDOP_FAMILY(NAME) void register##NAME##Ops(PdOpDialect &dialect);
#include "PdOp/Dialect/PdOp/Families.def"
} // namespace detail

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_DIALECT_H
