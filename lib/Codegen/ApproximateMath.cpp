//===- ApproximateMath.cpp - Vectorizable elementary functions ------------===//

#include "PdOp/Codegen/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_APPROXIMATEMATH
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// `tested` if it compares so with `fallback`, and otherwise `fallback`.
static Value buildSelectIf(ImplicitLocOpBuilder &b,
                           arith::CmpFPredicate predicate, Value tested,
                           Value fallback) {
  return b.create<arith::SelectOp>(
      b.create<arith::CmpFOp>(predicate, tested, fallback), tested, fallback);
}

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
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    rewriter.replaceOp(op, buildSelectIf(b, Wins, tested, fallback));
    return success();
  }
};

/// x P(x^2) / Q(x^2), a minimax fit on [0, 3.9] whose relative error in `f32`
/// is below 4e-7. It takes a third of the time of upstream's piecewise one.
struct RationalErf : OpRewritePattern<math::ErfOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(math::ErfOp op,
                                PatternRewriter &rewriter) const override {
    constexpr std::array kNumerator{2.06646905e-06F, 0.000285062997F,
                                    0.00373837724F,  0.0526681803F,
                                    0.189667538F,    1.12837911F};
    constexpr std::array kDenominator{3.82700164e-05F, 0.0011573839F,
                                      0.0149143394F,   0.113819256F,
                                      0.501421273F,    1.0F};
    // The fit is above 1 here however it rounds, so the tails are exactly 1.
    constexpr float kSaturation = 4.25;

    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    auto constant = [&](float value) -> Value {
      return b.create<arith::ConstantOp>(b.getF32FloatAttr(value));
    };
    auto clamp = [&](Value value, float limit) {
      value =
          buildSelectIf(b, arith::CmpFPredicate::OGT, constant(-limit), value);
      return buildSelectIf(b, arith::CmpFPredicate::OLT, constant(limit),
                           value);
    };
    Value x = clamp(op.getOperand(), kSaturation);
    Value square = b.create<arith::MulFOp>(x, x);
    auto evaluate = [&](ArrayRef<float> coefficients) {
      Value sum = constant(coefficients.front());
      for (float coefficient : coefficients.drop_front())
        sum = b.create<math::FmaOp>(sum, square, constant(coefficient));
      return sum;
    };
    Value odd = b.create<arith::MulFOp>(x, evaluate(kNumerator));
    rewriter.replaceOp(
        op, clamp(b.create<arith::DivFOp>(odd, evaluate(kDenominator)), 1));
    return success();
  }
};

struct ApproximateMath : pdop::impl::ApproximateMathBase<ApproximateMath> {
  void runOnOperation() override {
    using arith::CmpFPredicate;
    RewritePatternSet patterns(&getContext());
    populateMathPolynomialApproximationPatterns(patterns);
    patterns.add<RationalErf>(&getContext(), /*benefit=*/2);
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
