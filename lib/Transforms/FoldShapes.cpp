//===- FoldShapes.cpp - Shapes from the arguments' extents ----------------===//

#include "PdOp/Analysis/RuntimeCheck.h"
#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Passes.h"
#include "PdOp/Transforms/Reification.h"
#include "ShapeTensors.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Iterators.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_FOLDSHAPES
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static DenseSet<Location> locateDeadOps(Operation *root) {
  DenseSet<Operation *> dead;
  DenseSet<Location> locations;
  root->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    auto isDead = [&](Operation *user) { return dead.contains(user); };
    if (!llvm::all_of(op->getUsers(), isDead) || !wouldOpBeTriviallyDead(op))
      return;
    op->walk([&](Operation *nested) {
      dead.insert(nested);
      locations.insert(nested->getLoc());
    });
  });
  return locations;
}

/// Makes now the checks that would be lost with the ops that are dead.
static void keepChecks(Block &entry, SizeEmitter &sizes) {
  DenseSet<Location> dead = locateDeadOps(entry.getParentOp());
  sizes.emitRequirements(
      [&](OpBuilder &builder, const Requirement &requirement, Value holds) {
        if (dead.contains(requirement.loc))
          assertRequirement(builder, requirement, holds);
      });
}

namespace {

struct FoldShapesPass : pdop::impl::FoldShapesBase<FoldShapesPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (function.isExternal())
      return;
    undoReification(function);
    FailureOr<ShapeTable> shapes = analyzeShapes(function);
    if (failed(shapes))
      return signalPassFailure();
    refineTypes(function, *shapes);

    SizeEmitter sizes(*shapes, function.front());
    SmallVector<SymbolicShapeOpInterface> ops;
    for (Block *block : getGraphBlocks(function.getBody()))
      llvm::append_range(ops, block->getOps<SymbolicShapeOpInterface>());
    for (SymbolicShapeOpInterface op : ops) {
      if (op->hasTrait<OpTrait::ConstantLike>())
        continue;
      for (Value result : op->getResults()) {
        std::optional<Dims> contents = shapes->getBoundContents(result);
        if (contents && llvm::all_of(*contents, [&](const DimExpr &item) {
              return followsFromArguments(item, *shapes);
            }))
          replaceWithContents(result, *contents, sizes);
      }
    }
    keepChecks(function.front(), sizes);
    eraseDeadOps(function);
  }
};

} // namespace
