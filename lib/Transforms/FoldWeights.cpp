//===- FoldWeights.cpp - Constant scales and shifts into weights ----------===//

#include "PdOp/Analysis/Exactness.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Passes.h"
#include "ScaleShift.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_FOLDWEIGHTS
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// Builds the sum or product that takes the place of `old`, with its type.
template <typename Op>
static void replaceWithBinary(Value old, Tensor x, Tensor y) {
  old.replaceAllUsesWith(x.getFormula().create<Op>(old.getType(), x, y));
}

static void eraseChain(const ScaleShift &chain) {
  for (Operation *op : llvm::reverse(chain.ops))
    op->erase();
}

/// Leaves `linear` as it is unless the product is a constant, which a backend
/// can pack once.
static LogicalResult scaleWeights(Operation *linear, ArrayRef<double> scale,
                                  std::optional<ChannelAxes> axes) {
  OpBuilder builder(linear);
  Formula formula(builder, linear->getLoc());
  Tensor weights = formula(linear->getOperand(1));
  Value scaled =
      weights *
      buildChannelConstant(scale, weights,
                           axes ? std::optional(axes->weights) : std::nullopt);
  if (!matchPattern(scaled, m_Constant()))
    return failure();
  linear->setOperand(1, scaled);
  return success();
}

static void foldIntoLinearOp(LinearOpInterface linear) {
  Value result = linear->getResult(0);
  if (!result.hasOneUse() || !hasInexactSums(linear))
    return;
  std::optional<ChannelAxes> axes = linear.getOutputChannelAxes();
  std::optional<ScaleShift> chain =
      ScaleShift::match(result, *result.user_begin(), [&](int64_t axis) {
        return axes && axis == axes->result;
      });
  if (!chain ||
      (chain->scales() && failed(scaleWeights(linear, chain->scale, axes))))
    return;

  Value last = chain->getResult();
  if (!chain->shifts()) {
    result.setType(last.getType());
    last.replaceAllUsesWith(result);
    return eraseChain(*chain);
  }
  OpBuilder builder(chain->ops.back());
  Formula formula(builder, last.getLoc());
  Tensor x = formula(result);
  // A backend takes a bias only if it has an item for each channel.
  constexpr int64_t kMostChannels = 1 << 22;
  if (axes && !x.getType().isDynamicDim(axes->result) &&
      x.getType().getDimSize(axes->result) <= kMostChannels) {
    chain->axis = axes->result;
    chain->shift.resize(x.getType().getDimSize(axes->result),
                        double{chain->shift.front()});
  }
  replaceWithBinary<AddOp>(last, x,
                           buildChannelConstant(chain->shift, x, chain->axis));
  eraseChain(*chain);
}

/// Whether `gate` is broadcast along some dimension, and `x` along none.
static bool isSmallerThan(Value gate, Value x) {
  ArrayRef<int64_t> large = cast<ShapedType>(x.getType()).getShape();
  SmallVector<int64_t> small(cast<ShapedType>(gate.getType()).getShape());
  if (small.size() > large.size())
    return false;
  small.insert(small.begin(), large.size() - small.size(), 1);
  bool isBroadcast = false;
  for (auto [part, whole] : llvm::zip_equal(small, large)) {
    if (whole == 1 && part != 1)
      return false;
    isBroadcast |= part == 1 && whole != 1;
  }
  return isBroadcast;
}

/// Whether `x` is the result of a linear op that rounds, or that plus a bias.
static bool comesFromInexactSums(Value x) {
  if (auto biased = x.getDefiningOp<AddOp>())
    x = biased.getX();
  auto linear = x.getDefiningOp<LinearOpInterface>();
  return linear && hasInexactSums(linear);
}

/// `x + x * gate` is `x * (gate + 1)`, which passes over `x` once.
static void factorResidualGate(AddOp sum) {
  if (!isa<FloatType>(sum.getType().getElementType()))
    return;
  for (unsigned side : {0, 1}) {
    Value x = sum->getOperand(side);
    auto gated = sum->getOperand(1 - side).getDefiningOp<MultiplyOp>();
    if (!gated || !gated->hasOneUse() ||
        !llvm::is_contained(gated.getOperands(), x))
      continue;
    Value gate = gated.getX() == x ? gated.getY() : gated.getX();
    if (!isSmallerThan(gate, x) || !comesFromInexactSums(x))
      continue;
    OpBuilder builder(sum);
    Formula formula(builder, sum.getLoc());
    replaceWithBinary<MultiplyOp>(sum, formula(x), formula(gate) + 1);
    sum.erase();
    return gated.erase();
  }
}

static void foldWeightsIn(Block &block) {
  for (AddOp sum : llvm::to_vector(block.getOps<AddOp>()))
    factorResidualGate(sum);
  for (auto linear : llvm::to_vector(block.getOps<LinearOpInterface>()))
    foldIntoLinearOp(linear);
}

namespace {

struct FoldWeightsPass : pdop::impl::FoldWeightsBase<FoldWeightsPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    alignBinaryOperands(function);
    for (Block *block : getGraphBlocks(function.getBody()))
      foldWeightsIn(*block);
    eraseDeadOps(function);
  }
};

} // namespace
