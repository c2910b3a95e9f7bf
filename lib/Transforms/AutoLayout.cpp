//===- AutoLayout.cpp - Changing layouts where that pays ------------------===//

#include "CurrentLayouts.h"
#include "LayoutChoice.h"
#include "LayoutRemarks.h"
#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Passes.h"
#include "Transposes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_AUTOLAYOUT
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// Makes the changes, which are in one block, between transposes.
static void applyLayoutChanges(ArrayRef<LayoutChange> changes) {
  DenseMap<std::pair<Value, Layout>, Value> transposed;
  for (auto [op, target] : changes) {
    OpBuilder builder(op);
    Formula formula(builder, op.getLoc());
    SmallVector<int64_t> permutation = getPermutationTo(target);
    for (OpOperand &use : getImageOperands(op)) {
      Tensor x = formula(use.get());
      if (hasOneElement(x))
        continue;
      Value &image = transposed[{x, target}];
      if (!image) {
        SmallVector<int64_t> leadingAxes(kImageRank - x.getRank(), 0);
        image = transpose(unsqueeze(x, leadingAxes), permutation);
      }
      use.set(image);
    }
    op.changeLayout(builder, target);
    op->removeDiscardableAttr(PdOpDialect::kShapesAttrName);

    builder.setInsertionPointAfter(op);
    for (Value result : getImageResults(op)) {
      if (hasOneElement(result))
        continue;
      auto type = cast<RankedTensorType>(result.getType());
      result.setType(
          type.clone(applyPermutation(type.getShape(), permutation)));
      Value restored =
          transpose(formula(result), getPermutationTo(getOtherLayout(target)));
      result.replaceAllUsesExcept(restored, restored.getDefiningOp());
    }
  }
}

namespace {

struct AutoLayoutPass : pdop::impl::AutoLayoutBase<AutoLayoutPass> {
  using AutoLayoutBase::AutoLayoutBase;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (function.isExternal())
      return;
    // Composing the function's own transposes can reveal a change of layout
    // that the cut did not see. Usually the second round finds nothing to do.
    constexpr int kMaxRounds = 8;
    for (int round = 0;; ++round) {
      for (Block *block : getGraphBlocks(function.getBody()))
        simplifyTransposes(*block);
      eraseDeadOps(function);
      FailureOr<ShapeTable> shapes = analyzeShapes(function);
      if (failed(shapes))
        return signalPassFailure();

      // What enters or leaves a branch or a loop keeps its layout.
      SmallVector<Block *> blocks = getGraphBlocks(function.getBody());
      SmallVector<SmallVector<LayoutChange>> changes;
      for (Block *block : blocks)
        if (auto chosen = chooseLayouts(*block, *shapes, policy);
            !chosen.empty())
          changes.push_back(std::move(chosen));
      if (changes.empty() || round == kMaxRounds) {
        if (remarks)
          for (Block *block : blocks)
            explainTransposes(*block, *shapes, policy);
        return;
      }
      for (ArrayRef<LayoutChange> inBlock : changes)
        applyLayoutChanges(inBlock);
    }
  }
};

} // namespace
