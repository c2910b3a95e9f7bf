//===- HoistInvariants.cpp - Work that a loop repeats ---------------------===//

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_HOISTINVARIANTS
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// Whether `op` repeats itself, and can fail only by breaking a constraint.
static bool isRepeatedWork(Operation *op, WhileOp loop) {
  if (op->hasTrait<Divides>() &&
      !isa<FloatType>(getElementTypeOrSelf(op->getResult(0))))
    return false;
  return (op->hasTrait<Elementwise>() ||
          isa<LinearOpInterface, TransposeOp>(op)) &&
         llvm::none_of(op->getOperands(), [&](Value operand) {
           return operand.getParentBlock() == loop.getBody();
         });
}

/// The loop may not run, so what `op` needs must already hold outside it.
static void hoistIfSafe(SymbolicShapeOpInterface op, WhileOp loop,
                        ShapeTable &shapes) {
  ShapeTable outside = shapes;
  outside.focusOn(loop->getBlock());
  ShapeContext context(outside, op->getName().getStringRef(), op.getLoc());
  if (failed(op.inferSymbolicShapes(context)) ||
      outside.getRequirements().size() != shapes.getRequirements().size())
    return;
  for (auto [result, inferred] :
       llvm::zip_equal(op->getResults(), context.getResults()))
    if (!tensor::preservesStaticInformation(result.getType(),
                                            inferred.getType()))
      return;

  op->moveBefore(loop);
  for (auto [result, inferred] :
       llvm::zip_equal(op->getResults(), context.getResults()))
    outside.bind(result, inferred);
  shapes = std::move(outside);
}

namespace {

struct HoistInvariantsPass
    : pdop::impl::HoistInvariantsBase<HoistInvariantsPass> {
  void runOnOperation() override {
    SmallVector<WhileOp> loops;
    getOperation().walk([&](WhileOp loop) { loops.push_back(loop); });
    if (loops.empty())
      return markAllAnalysesPreserved();
    FailureOr<ShapeTable> shapes = analyzeShapes(getOperation());
    if (failed(shapes))
      return signalPassFailure();
    for (WhileOp loop : loops)
      for (auto op : llvm::make_early_inc_range(
               loop.getBody()->getOps<SymbolicShapeOpInterface>()))
        if (isRepeatedWork(op, loop))
          hoistIfSafe(op, loop, *shapes);
  }
};

} // namespace
