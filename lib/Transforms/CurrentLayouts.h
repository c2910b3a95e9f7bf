//===- CurrentLayouts.h - The layouts that a block has now ------*- C++ -*-===//

#ifndef PDOP_LIB_TRANSFORMS_CURRENTLAYOUTS_H
#define PDOP_LIB_TRANSFORMS_CURRENTLAYOUTS_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#include <deque>
#include <variant>

namespace mlir::pdop {

constexpr int64_t kImageRank = 4;

inline Layout getOtherLayout(Layout layout) {
  return layout == Layout::NCHW ? Layout::NHWC : Layout::NCHW;
}

/// Whether `op` works on images that could be transposed.
bool hasChoiceOfLayout(Operation *op);

// The operands and results that carry the layout.
MutableArrayRef<OpOperand> getImageOperands(LayoutOpInterface op);
ResultRange getImageResults(LayoutOpInterface op);

/// Whether `tensor` has one element, and so suits either layout.
bool hasOneElement(Value tensor);
/// Whether `tensor` can be had in either layout without work at run time.
bool isFreeToTranspose(Value tensor);

/// The layout that `op` leads to, if it is a transpose from the other one.
std::optional<Layout> getTransposeTarget(Operation *op);

/// Types do not say where the channels are, and most ops do not care. This
/// spreads the layouts that some ops assume to everything that they exchange
/// images with. What nothing reaches counts as NCHW.
///
/// A program may read one value in both ways. Then an op's layout differs from
/// that of an operand, but never from that of its results.
class CurrentLayouts {
public:
  explicit CurrentLayouts(Block &block);

  Layout get(Value value) const { return values.lookup(value); }
  Layout get(Operation *op) const { return ops.lookup(op); }

  /// Whether `op` is a transpose from one layout of an image to the other.
  bool isChangeOfLayout(Operation *op) const;

private:
  void assign(Value value, Layout layout);
  void assign(LayoutOpInterface op, Layout layout);
  void visit(Value value);
  void spread();

  Block &block;
  DenseMap<Value, Layout> values;
  DenseMap<Operation *, Layout> ops;
  /// What has a layout that its neighbours have yet to get.
  std::deque<std::variant<Value, LayoutOpInterface>> pending;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_TRANSFORMS_CURRENTLAYOUTS_H
