//===- PostOps.h - Elementwise ops as post-ops ------------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOONEDNN_POSTOPS_H
#define PDOP_LIB_CONVERSION_PDOPTOONEDNN_POSTOPS_H

#include "mlir/IR/Attributes.h"
#include "mlir/IR/Value.h"

namespace mlir::pdop {

/// The post-ops that do the work of one op.
struct PostOps {
  /// Empty if oneDNN cannot do it. At most one is binary.
  SmallVector<Attribute, 2> steps;
  /// What the binary one takes, of whatever shape.
  Value operand = nullptr;
};

/// Translates the owner of `use`, which is the result so far.
/// `isInexact` says that the value has the rounding errors of a sum already.
PostOps getPostOps(OpOperand &use, bool isInexact);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOONEDNN_POSTOPS_H
