//===- CurrentLayouts.cpp - The layouts that a block has now --------------===//

#include "CurrentLayouts.h"

#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

MutableArrayRef<OpOperand> pdop::getImageOperands(LayoutOpInterface op) {
  return op->getOpOperands().take_front(op.getNumLayoutOperands());
}

ResultRange pdop::getImageResults(LayoutOpInterface op) {
  return op->getResults().take_front(op.getNumLayoutResults());
}

bool pdop::hasChoiceOfLayout(Operation *op) {
  auto rule = dyn_cast<LayoutOpInterface>(op);
  if (!rule)
    return false;
  // An operand of lower rank is an image only by broadcasting to a result.
  ResultRange results = getImageResults(rule);
  int64_t leastRank = results.empty() ? kImageRank : 0;
  return llvm::all_of(
             results,
             [](Value result) { return getRank(result) == kImageRank; }) &&
         llvm::all_of(getImageOperands(rule),
                      [&](OpOperand &use) {
                        int64_t rank = getRank(use.get());
                        return leastRank <= rank && rank <= kImageRank;
                      }) &&
         rule.canChangeLayout();
}

bool pdop::hasOneElement(Value tensor) {
  return llvm::all_of(cast<ShapedType>(tensor.getType()).getShape(),
                      [](int64_t extent) { return extent == 1; });
}

bool pdop::isFreeToTranspose(Value tensor) {
  return hasOneElement(tensor) || matchPattern(tensor, m_Constant());
}

std::optional<Layout> pdop::getTransposeTarget(Operation *op) {
  if (auto transpose = dyn_cast_if_present<TransposeOp>(op))
    for (Layout target : {Layout::NCHW, Layout::NHWC})
      if (transpose.getPermutation() == getPermutationTo(target))
        return target;
  return std::nullopt;
}

CurrentLayouts::CurrentLayouts(Block &block) : block(block) {
  for (LayoutOpInterface op : block.getOps<LayoutOpInterface>())
    if (std::optional<Layout> assumed = op.getCurrentLayout();
        assumed && hasChoiceOfLayout(op))
      assign(op, *assumed);
  spread();
  // Away from those ops, a transpose suggests what is on either side of it.
  for (TransposeOp op : block.getOps<TransposeOp>()) {
    if (std::optional<Layout> target = getTransposeTarget(op)) {
      assign(op.getOut(), *target);
      spread();
    }
  }
}

bool CurrentLayouts::isChangeOfLayout(Operation *op) const {
  std::optional<Layout> target = getTransposeTarget(op);
  return target && op->getBlock() == &block &&
         get(op->getResult(0)) == target && get(op->getOperand(0)) != target;
}

void CurrentLayouts::assign(Value value, Layout layout) {
  Operation *producer = value.getDefiningOp();
  if (producer && producer->getBlock() == &block &&
      hasChoiceOfLayout(producer) &&
      llvm::is_contained(getImageResults(cast<LayoutOpInterface>(producer)),
                         value))
    return assign(cast<LayoutOpInterface>(producer), layout);
  if (!isFreeToTranspose(value) && values.try_emplace(value, layout).second)
    pending.emplace_back(value);
}

void CurrentLayouts::assign(LayoutOpInterface op, Layout layout) {
  if (!ops.try_emplace(op, layout).second)
    return;
  pending.emplace_back(op);
  for (Value result : getImageResults(op)) {
    values[result] = layout;
    if (!hasOneElement(result))
      pending.emplace_back(result);
  }
}

void CurrentLayouts::visit(Value value) {
  Layout layout = get(value);
  Layout other = getOtherLayout(layout);
  Operation *producer = value.getDefiningOp();
  if (getTransposeTarget(producer) == layout)
    assign(producer->getOperand(0), other);
  for (OpOperand &use : value.getUses()) {
    Operation *user = use.getOwner();
    if (user->getBlock() != &block)
      continue;
    auto rule = dyn_cast<LayoutOpInterface>(user);
    if (getTransposeTarget(user) == other)
      assign(user->getResult(0), other);
    else if (rule && !ops.contains(user) &&
             use.getOperandNumber() < rule.getNumLayoutOperands() &&
             hasChoiceOfLayout(user))
      assign(rule, layout);
  }
}

void CurrentLayouts::spread() {
  for (; !pending.empty(); pending.pop_front()) {
    if (auto *op = std::get_if<LayoutOpInterface>(&pending.front())) {
      for (OpOperand &use : getImageOperands(*op))
        assign(use.get(), get(op->getOperation()));
    } else {
      visit(std::get<Value>(pending.front()));
    }
  }
}
