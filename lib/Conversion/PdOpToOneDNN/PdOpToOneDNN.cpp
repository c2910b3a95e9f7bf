//===- PdOpToOneDNN.cpp - pd_op to oneDNN's primitives --------------------===//

#include "PdOp/Conversion/PdOpToOneDNN/Passes.h"

#include "CostModel.h"
#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/OneDNN/OneDNN.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "Primitives.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_CONVERTPDOPTOONEDNN
#include "PdOp/Conversion/PdOpToOneDNN/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

struct ConvertPdOpToOneDNNPass
    : pdop::impl::ConvertPdOpToOneDNNBase<ConvertPdOpToOneDNNPass> {
  using ConvertPdOpToOneDNNBase::ConvertPdOpToOneDNNBase;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    // Preparing changes the function, so the choice has an analysis of its own.
    FailureOr<ShapeTable> table = analyzeShapes(function);
    if (failed(table))
      return signalPassFailure();
    SmallVector<Operation *> chosen;
    function.walk([&](Operation *op) {
      table->focusOn(op->getBlock());
      if (hasOneDNNPrimitive(op, *table) &&
          (!selective || isFasterInOneDNN(op, *table)))
        chosen.push_back(op);
    });
    if (chosen.empty())
      return markAllAnalysesPreserved();

    alignBinaryOperands(function);
    std::unique_ptr<LoweredShapes> shapes = LoweredShapes::prepare(function);
    if (!shapes)
      return signalPassFailure();
    for (Operation *op : chosen) {
      shapes->table.focusOn(op->getBlock());
      replaceWithOneDNNPrimitive(op, *shapes);
    }
    IRRewriter rewriter(function);
    (void)runRegionDCE(rewriter, function->getRegions());
  }
};

} // namespace
