//===- LiftTransposes.cpp - Tokens as NHWC images -------------------------===//

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"
#include "PdOp/Transforms/Passes.h"
#include "ShapeTensors.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_LIFTTRANSPOSES
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static bool swapsTokenAxes(Operation *op) {
  auto transpose = dyn_cast_if_present<TransposeOp>(op);
  return transpose && llvm::equal(transpose.getPerm(), std::array{0, 2, 1});
}

static bool reshapesRank(Operation *op, int64_t from, int64_t to) {
  return isa_and_present<FlattenOp, ReshapeOp>(op) &&
         getRank(op->getOperand(0)) == from && getRank(op->getResult(0)) == to;
}

static Operation *getProducer(Operation *op) {
  return op->getOperand(0).getDefiningOp();
}

static bool changesOnlyPixels(Operation *reshape, ShapeTable &shapes) {
  Dims from = shapes.getShape(reshape->getOperand(0));
  Dims to = shapes.getShape(reshape->getResult(0));
  return from[0] == to[0] && from[1] == to[1] &&
         llvm::all_of(to, [&](const DimExpr &extent) {
           return followsFromArguments(extent, shapes);
         });
}

static void liftToImage(Operation *reshape) {
  OpBuilder builder(reshape->getNextNode());
  Formula formula(builder, reshape->getLoc());
  Value old = reshape->getResult(0);
  SmallVector<OpOperand *> uses(llvm::make_pointer_range(old.getUses()));
  std::vector<Tensor> extents = formula(old).extents();
  Tensor pixels =
      pdop::reshape(formula(getProducer(reshape)->getOperand(0)),
                    {extents[0], extents[2], extents[3], extents[1]});
  Value image = builder.create<TransposeOp>(
      reshape->getLoc(), old.getType(), pixels, getPermutationTo(Layout::NCHW));
  for (OpOperand *use : uses)
    use->set(image);
}

static void liftToTokens(Operation *swap) {
  OpBuilder builder(swap);
  Formula formula(builder, swap->getLoc());
  Tensor pixels = transpose(formula(getProducer(swap)->getOperand(0)),
                            getPermutationTo(Layout::NHWC));
  Value old = swap->getResult(0);
  old.replaceAllUsesWith(
      builder.create<FlattenOp>(swap->getLoc(), old.getType(), pixels,
                                /*start_axis=*/1, /*stop_axis=*/2));
}

namespace {

struct LiftTransposes : pdop::impl::LiftTransposesBase<LiftTransposes> {
  void runOnOperation() override {
    // The second op of each pair. What it replaces is left for the pass that
    // keeps the checks of dead ops.
    SmallVector<Operation *> ops;
    for (Operation &op : getOperation().getOps())
      if ((reshapesRank(&op, 3, 4) && swapsTokenAxes(getProducer(&op))) ||
          (swapsTokenAxes(&op) && reshapesRank(getProducer(&op), 4, 3)))
        ops.push_back(&op);
    if (ops.empty())
      return markAllAnalysesPreserved();
    FailureOr<ShapeTable> shapes = analyzeShapes(getOperation());
    if (failed(shapes))
      return signalPassFailure();
    llvm::erase_if(ops, [&](Operation *op) {
      return !changesOnlyPixels(swapsTokenAxes(op) ? getProducer(op) : op,
                                *shapes);
    });
    // Backwards, since a rewrite changes what the next pair's ops read.
    for (Operation *op : llvm::reverse(ops))
      swapsTokenAxes(op) ? liftToTokens(op) : liftToImage(op);
  }
};

} // namespace
