//===- ApproximateMath.cpp - Vectorizable elementary functions ------------===//

#include "PdOp/Codegen/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_APPROXIMATEMATH
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// A NaN fails the comparison, so the operand that is chosen then decides
/// whether it propagates.
template <typename Op, arith::CmpFPredicate Wins, bool PropagatesNaN>
struct SelectExtremum : OpRewritePattern<Op> {
  using OpRewritePattern<Op>::OpRewritePattern;

  LogicalResult matchAndRewrite(Op op,
                                PatternRewriter &rewriter) const override {
    APFloat bound(0.0);
    if (!matchPattern(op.getRhs(), m_ConstantFloat(&bound)) || bound.isNaN())
      return failure();
    Value tested = PropagatesNaN ? op.getRhs() : op.getLhs();
    Value fallback = PropagatesNaN ? op.getLhs() : op.getRhs();
    Value wins =
        rewriter.create<arith::CmpFOp>(op.getLoc(), Wins, tested, fallback);
    rewriter.replaceOpWithNewOp<arith::SelectOp>(op, wins, tested, fallback);
    return success();
  }
};

struct ApproximateMath : pdop::impl::ApproximateMathBase<ApproximateMath> {
  void runOnOperation() override {
    using arith::CmpFPredicate;
    RewritePatternSet patterns(&getContext());
    populateMathPolynomialApproximationPatterns(patterns);
    patterns.add<SelectExtremum<arith::MaximumFOp, CmpFPredicate::OGT, true>,
                 SelectExtremum<arith::MinimumFOp, CmpFPredicate::OLT, true>,
                 SelectExtremum<arith::MaxNumFOp, CmpFPredicate::OGT, false>,
                 SelectExtremum<arith::MinNumFOp, CmpFPredicate::OLT, false>>(
        &getContext());

    // Upstream's other approximations are too far off: `asin` by 9% at -1.
    SmallVector<Operation *> ops;
    getOperation().walk([&](Operation *op) {
      if (isa<math::ErfOp, math::ExpOp, math::LogOp, math::TanhOp,
              arith::MaximumFOp, arith::MinimumFOp, arith::MaxNumFOp,
              arith::MinNumFOp>(op) &&
          op->getResult(0).getType().isF32())
        ops.push_back(op);
    });
    GreedyRewriteConfig config;
    config.strictMode = GreedyRewriteStrictness::ExistingOps;
    (void)applyOpPatternsAndFold(ops, std::move(patterns), config);
  }
};

} // namespace
