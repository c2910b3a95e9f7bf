//===- lower-to-linalg.cpp - PdOp's patterns in another pass --------------===//
//
// Prints the pd_op module of a file, or of standard input, as linalg.
//
//===----------------------------------------------------------------------===//

#include "PdOp/Conversion/PdOpToLinalg/PdOpToLinalg.h"
#include "PdOp/Dialect/PdOp/Ops/Unary.h"
#include "PdOp/Pipelines/Pipelines.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace {

/// Takes the place of PdOp's pattern for one op.
struct ExpOnTensors : OpConversionPattern<pdop::ExpOp> {
  explicit ExpOnTensors(MLIRContext *context)
      : OpConversionPattern(context, /*benefit=*/2) {}

  LogicalResult
  matchAndRewrite(pdop::ExpOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (op.getType() != adaptor.getX().getType())
      return failure();
    rewriter.replaceOpWithNewOp<math::ExpOp>(op, adaptor.getX());
    return success();
  }
};

struct LowerToLinalg : PassWrapper<LowerToLinalg, OperationPass<func::FuncOp>> {
  void getDependentDialects(DialectRegistry &registry) const override {
    pdop::insertLinalgConversionDialects(registry);
  }

  void runOnOperation() override {
    FailureOr<pdop::LinalgConversion> conversion =
        pdop::LinalgConversion::prepare(getOperation());
    if (failed(conversion))
      return signalPassFailure();
    ConversionTarget target(getContext());
    pdop::configurePdOpToLinalgTarget(*conversion, target);
    RewritePatternSet patterns(&getContext());
    pdop::populatePdOpToLinalgPatterns(*conversion, patterns);
    patterns.add<ExpOnTensors>(&getContext());
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }
};

} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  pdop::registerDialects(registry);
  MLIRContext context(registry);
  OwningOpRef<ModuleOp> module =
      parseSourceFile<ModuleOp>(argc > 1 ? argv[1] : "-", &context);
  PassManager passes(&context);
  passes.addNestedPass<func::FuncOp>(std::make_unique<LowerToLinalg>());
  if (!module || failed(passes.run(*module)))
    return 1;
  module->print(llvm::outs());
}
