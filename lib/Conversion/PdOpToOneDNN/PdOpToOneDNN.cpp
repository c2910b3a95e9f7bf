//===- PdOpToOneDNN.cpp - pd_op to oneDNN's primitives --------------------===//

#include "PdOp/Conversion/PdOpToOneDNN/PdOpToOneDNN.h"

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Conversion/PdOpToOneDNN/Passes.h"
#include "PdOp/Dialect/OneDNN/OneDNN.h"
#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Transforms/DeadOps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_CONVERTPDOPTOONEDNN
#include "PdOp/Conversion/PdOpToOneDNN/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

void pdop::populatePdOpToOneDNNPatterns(OneDNNConversion &conversion,
                                        RewritePatternSet &patterns,
                                        ConversionTarget &target) {
  target.addLegalDialect<arith::ArithDialect, onednn::OneDNNDialect,
                         PdOpDialect, tensor::TensorDialect>();
  populateArithmeticToOneDNNPatterns(conversion, patterns, target);
  populateConvolutionToOneDNNPatterns(conversion, patterns, target);
  populateMatmulToOneDNNPatterns(conversion, patterns, target);
  populatePoolingToOneDNNPatterns(conversion, patterns, target);
}

namespace {

struct ConvertPdOpToOneDNNPass
    : pdop::impl::ConvertPdOpToOneDNNBase<ConvertPdOpToOneDNNPass> {
  using ConvertPdOpToOneDNNBase::ConvertPdOpToOneDNNBase;

  bool hasWork(LoweredShapes unprepared) {
    OneDNNConversion conversion{unprepared, selective};
    ConversionTarget target(getContext());
    RewritePatternSet patterns(&getContext());
    populatePdOpToOneDNNPatterns(conversion, patterns, target);
    WalkResult search = getOperation().walk([&](Operation *op) {
      return target.isIllegal(op) ? WalkResult::interrupt()
                                  : WalkResult::advance();
    });
    return search.wasInterrupted();
  }

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (function.isExternal())
      return;
    // Preparing changes the function, so it waits until there is work.
    FailureOr<ShapeTable> table = analyzeShapes(function);
    if (failed(table))
      return signalPassFailure();
    if (!hasWork({std::move(*table), function}))
      return markAllAnalysesPreserved();

    flattenForLowering(function);
    std::unique_ptr<LoweredShapes> shapes = LoweredShapes::prepare(function);
    if (!shapes)
      return signalPassFailure();
    OneDNNConversion conversion{*shapes, selective};
    ConversionTarget target(getContext());
    RewritePatternSet patterns(&getContext());
    populatePdOpToOneDNNPatterns(conversion, patterns, target);
    if (failed(applyPartialConversion(function, target, std::move(patterns))))
      return signalPassFailure();
    eraseDeadOps(function);
  }
};

} // namespace
