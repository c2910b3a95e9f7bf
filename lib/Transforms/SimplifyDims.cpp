//===- SimplifyDims.cpp - Broadcasts and transposes at least rank ---------===//

#include "PdOp/Analysis/RuntimeCheck.h"
#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "PdOp/Dims/LeastRank.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Passes.h"
#include "PdOp/Transforms/Reification.h"
#include "ShapeTensors.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_SIMPLIFYDIMS
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// The shapes of an op's leading operands and of its result.
struct OpShapes {
  SmallVector<Dims, 2> operands;
  Dims result;
  /// Of a transpose.
  SmallVector<int64_t> permutation = {};
};

struct RankReduction {
  Operation *op;
  OpShapes before;
  OpShapes after;
};

} // namespace

/// How many of the op's leading operands broadcast to its result.
static unsigned countBroadcastOperands(Operation *op) {
  if (isa<ExpandOp>(op))
    return 1;
  auto layout = dyn_cast<LayoutOpInterface>(op);
  if (!layout || !op->hasTrait<Elementwise>() || op->getNumResults() != 1 ||
      layout.getCurrentLayout() || layout.getNumLayoutOperands() < 2)
    return 0;
  return layout.getNumLayoutOperands();
}

static std::optional<RankReduction> findRankReduction(Operation *op,
                                                      ShapeTable &shapes) {
  auto transpose = dyn_cast<TransposeOp>(op);
  unsigned count = transpose ? 1 : countBroadcastOperands(op);
  if (count == 0 || isa<FusedOp>(op->getParentOp()))
    return std::nullopt;
  OpShapes before{{}, shapes.getShape(op->getResult(0))};
  for (Value operand : op->getOperands().take_front(count))
    before.operands.push_back(shapes.getShape(operand));

  OpShapes after;
  if (transpose) {
    before.permutation = transpose.getPermutation();
    SimplifiedTranspose least =
        simplifyTranspose(before.operands.front(), before.permutation);
    after = {{least.operand}, least.getResult(), least.permutation};
  } else {
    auto [operands, result] = simplifyBroadcast(before.operands, before.result);
    after = {operands, result};
  }
  if (after.result.size() == before.result.size())
    return std::nullopt;
  return RankReduction{op, before, after};
}

static void explainRankReduction(const RankReduction &reduction,
                                 ShapeTable &shapes) {
  InFlightDiagnostic remark = emitRemark(reduction.op->getLoc());
  auto describe = [&](const OpShapes &form) {
    llvm::interleaveComma(form.operands, remark, [&](const Dims &shape) {
      remark << shapes.str(shape);
    });
    if (isa<TransposeOp>(reduction.op))
      remark << " by " << shapes.str(Dims(ArrayRef(form.permutation)));
    else if (isa<ExpandOp>(reduction.op))
      remark << " to " << shapes.str(form.result);
  };
  remark << reduction.op->getName().stripDialect() << " of ";
  describe(reduction.before);
  remark << " becomes ";
  describe(reduction.after);
}

static RankedTensorType getTypeWithShape(Value tensor, const Dims &shape) {
  return SymbolicType{getElementTypeOrSelf(tensor), shape, std::nullopt}
      .getType();
}

static void applyRankReduction(const RankReduction &reduction,
                               SizeEmitter &sizes) {
  const auto &[op, before, after] = reduction;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  auto buildShape = [&](const Dims &shape) {
    auto length = static_cast<int64_t>(shape.size());
    return buildContents(builder,
                         RankedTensorType::get(length, builder.getI64Type()),
                         shape, sizes);
  };

  Value result = op->getOperand(0);
  bool onlyReshapes = (isa<TransposeOp>(op) && after.result.size() < 2) ||
                      (isa<ExpandOp>(op) && after.operands[0] == after.result);
  if (!onlyReshapes) {
    Operation *copy = op->clone();
    for (auto [use, shape] : llvm::zip(copy->getOpOperands(), after.operands))
      use.set(builder.create<ReshapeOp>(getTypeWithShape(use.get(), shape),
                                        use.get(), buildShape(shape)));
    if (auto transpose = dyn_cast<TransposeOp>(copy))
      transpose.setPerm(after.permutation);
    else if (auto expand = dyn_cast<ExpandOp>(copy))
      expand.getShapeMutable().set(buildShape(after.result));
    copy->removeDiscardableAttr(PdOpDialect::kShapesAttrName);
    result = builder.insert(copy)->getResult(0);
    result.setType(getTypeWithShape(result, after.result));
  }
  op->replaceAllUsesWith(builder.create<ReshapeOp>(
      op->getResult(0).getType(), result, buildShape(before.result)));
}

namespace {

struct SimplifyDimsPass : pdop::impl::SimplifyDimsBase<SimplifyDimsPass> {
  using SimplifyDimsBase::SimplifyDimsBase;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    undoReification(function);
    alignBinaryOperands(function);
    FailureOr<ShapeTable> shapes = analyzeShapes(function);
    if (failed(shapes))
      return signalPassFailure();
    std::vector<RankReduction> reductions;
    function.walk([&](Operation *op) {
      shapes->focusOn(op->getBlock());
      if (std::optional<RankReduction> found = findRankReduction(op, *shapes))
        reductions.push_back(std::move(*found));
    });
    if (reductions.empty())
      return;

    SizeEmitter sizes(*shapes, function.front());
    sizes.emitRequirements(assertRequirement);
    for (const RankReduction &reduction : reductions) {
      if (remarks)
        explainRankReduction(reduction, *shapes);
      applyRankReduction(reduction, sizes);
    }
    eraseDeadOps(function);
  }
};

} // namespace
