//===- AutoLayout.cpp - Changing layouts where that pays ------------------===//

#include "LayoutChoice.h"
#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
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

/// Changes `op` to NHWC between transposes. `transposed` holds the NHWC form of
/// the values that earlier ops of the block have needed.
static void changeToNHWC(LayoutOpInterface op,
                         DenseMap<Value, Value> &transposed) {
  OpBuilder builder(op);
  Formula formula(builder, op.getLoc());
  SmallVector<int64_t> toNHWC = getPermutationTo(Layout::NHWC);
  for (OpOperand &use :
       op->getOpOperands().take_front(op.getNumLayoutOperands())) {
    if (hasOneElement(use.get()))
      continue;
    Value &image = transposed[use.get()];
    if (!image) {
      Tensor x = formula(use.get());
      SmallVector<int64_t> leadingAxes(kImageRank - x.getRank(), 0);
      image = transpose(unsqueeze(x, leadingAxes), toNHWC);
    }
    use.set(image);
  }
  op.changeLayout(builder, Layout::NHWC);
  op->removeDiscardableAttr(PdOpDialect::kShapesAttrName);

  builder.setInsertionPointAfter(op);
  for (Value result : op->getResults().take_front(op.getNumLayoutResults())) {
    if (hasOneElement(result))
      continue;
    auto type = cast<RankedTensorType>(result.getType());
    result.setType(type.clone(applyPermutation(type.getShape(), toNHWC)));
    Value restored = transpose(formula(result), getPermutationTo(Layout::NCHW));
    result.replaceAllUsesExcept(restored, restored.getDefiningOp());
  }
}

/// Says why a transpose has not moved past `neighbour`, on its NCHW side.
static std::string describeObstacle(Operation *neighbour) {
  if (!neighbour)
    return "the function's argument keeps its layout";
  if (isa<func::ReturnOp>(neighbour))
    return "the function's result keeps its layout";
  std::string name = "'" + neighbour->getName().getStringRef().str() + "'";
  return canChangeToNHWC(neighbour)
             ? "changing the layout of " + name + " would not move fewer bytes"
             : name + " cannot change its layout";
}

static void explainTranspose(TransposeOp op, ShapeTable &shapes) {
  SmallVector<int64_t> permutation = op.getPermutation();
  Dims shape = shapes.getShape(op.getX());
  InFlightDiagnostic remark = emitRemark(op.getLoc(), "transpose of ");
  remark << shapes.str(shape);
  if (permutation == getPermutationTo(Layout::NHWC)) {
    remark << " to NHWC remains: "
           << describeObstacle(op.getX().getDefiningOp());
  } else if (permutation == getPermutationTo(Layout::NCHW)) {
    auto users = op->getUsers();
    auto fixed = llvm::find_if_not(users, canChangeToNHWC);
    remark << " to NCHW remains: "
           << describeObstacle(fixed == users.end() ? *users.begin() : *fixed);
  } else {
    remark << " remains: it is more than a change of layout";
  }
  if (!movesData(shape, permutation))
    remark << " (it moves no data)";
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
      // Inner blocks first, since simplifying may erase them.
      SmallVector<Block *> blocks = getGraphBlocks(function.getBody());
      for (Block *block : llvm::reverse(blocks))
        simplifyTransposes(*block);
      FailureOr<ShapeTable> shapes = analyzeShapes(function);
      if (failed(shapes))
        return signalPassFailure();
      // What enters or leaves a branch or a loop keeps its layout.
      SmallVector<SmallVector<LayoutOpInterface>> chosen;
      for (Block *block : getGraphBlocks(function.getBody()))
        chosen.push_back(chooseOpsToChange(*block, *shapes));
      if (llvm::all_of(chosen, [](auto &ops) { return ops.empty(); }) ||
          round == kMaxRounds) {
        if (remarks)
          function.walk([&](TransposeOp op) { explainTranspose(op, *shapes); });
        return;
      }
      for (ArrayRef<LayoutOpInterface> ops : chosen) {
        DenseMap<Value, Value> transposed;
        for (LayoutOpInterface op : ops)
          changeToNHWC(op, transposed);
      }
    }
  }
};

} // namespace
