//===- Fuse.cpp - Linear ops with their epilogues -------------------------===//

#include "PdOp/Analysis/Epilogues.h"
#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_FUSE
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// `linear`, and then its epilogue.
static SmallVector<Operation *> findFusibleChain(Operation *linear,
                                                 ShapeTable &shapes) {
  SmallVector<Operation *> chain{linear};
  while (Operation *next =
             getNextInEpilogue(chain.back()->getResult(0), shapes))
    chain.push_back(next);
  return chain;
}

/// Fuses at the end of the chain, where every operand is available.
static void fuseChain(ArrayRef<Operation *> chain) {
  Location loc = chain.front()->getLoc();
  Value result = chain.back()->getResult(0);
  OpBuilder builder(chain.back());
  auto fused = builder.create<FusedOp>(loc, result.getType());
  result.replaceAllUsesWith(fused.getOut());
  builder.createBlock(&fused.getRegion());
  Operation *yield = builder.create<YieldOp>(loc, result);
  for (Operation *op : chain)
    op->moveBefore(yield);
}

namespace {

struct FusePass : pdop::impl::FuseBase<FusePass> {
  void runOnOperation() override {
    FailureOr<ShapeTable> shapes = analyzeShapes(getOperation());
    if (failed(shapes))
      return signalPassFailure();
    // The later of two linear ops takes their sum, so the earlier is not
    // delayed.
    SmallVector<LinearOpInterface> linearOps;
    for (Block *block : getGraphBlocks(getOperation().getBody()))
      llvm::append_range(linearOps, block->getOps<LinearOpInterface>());
    for (Operation *linear : llvm::reverse(linearOps)) {
      shapes->focusOn(linear->getBlock());
      SmallVector<Operation *> chain = findFusibleChain(linear, *shapes);
      if (chain.size() > 1)
        fuseChain(chain);
    }
  }
};

} // namespace
