//===- ApproximateMath.cpp - Vectorizable elementary functions ------------===//

#include "PdOp/Codegen/Passes.h"
#include "PdOp/Transforms/DeadOps.h"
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

static Value buildFloat(ImplicitLocOpBuilder &b, float value) {
  return b.create<arith::ConstantOp>(b.getF32FloatAttr(value));
}

/// Keeps a NaN.
static Value buildClamp(ImplicitLocOpBuilder &b, Value x, float low,
                        float high) {
  x = buildSelectIf(b, arith::CmpFPredicate::OGT, buildFloat(b, low), x);
  return buildSelectIf(b, arith::CmpFPredicate::OLT, buildFloat(b, high), x);
}

/// The highest power comes first.
static Value buildPolynomial(ImplicitLocOpBuilder &b,
                             ArrayRef<float> coefficients, Value x) {
  Value sum = buildFloat(b, coefficients.front());
  for (float coefficient : coefficients.drop_front())
    sum = b.create<math::FmaOp>(sum, x, buildFloat(b, coefficient));
  return sum;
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
    Value x = buildClamp(b, op.getOperand(), -kSaturation, kSaturation);
    Value square = b.create<arith::MulFOp>(x, x);
    Value odd =
        b.create<arith::MulFOp>(x, buildPolynomial(b, kNumerator, square));
    Value ratio =
        b.create<arith::DivFOp>(odd, buildPolynomial(b, kDenominator, square));
    rewriter.replaceOp(op, buildClamp(b, ratio, -1, 1));
    return success();
  }
};

/// erf(x) / 2 + 1 / 2, as GELU uses it. That needs no relative accuracy near
/// zero, so the shorter formula 7.1.28 of Abramowitz and Stegun will do: the
/// tail is the 16th power of a reciprocal polynomial, to within 3e-7.
struct NormalDistribution : OpRewritePattern<arith::AddFOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(arith::AddFOp op,
                                PatternRewriter &rewriter) const override {
    constexpr std::array kCoefficients{
        0.0000430638F, 0.0002765672F, 0.0001520143F, 0.0092705272F,
        0.0422820123F, 0.0705230784F, 1.0F};
    constexpr int kSquarings = 4;
    auto isHalf = [](Value value) {
      APFloat constant(0.0);
      return matchPattern(value, m_ConstantFloat(&constant)) &&
             constant.isExactlyValue(0.5);
    };
    auto halved = op.getLhs().getDefiningOp<arith::MulFOp>();
    auto erf = halved ? halved.getLhs().getDefiningOp<math::ErfOp>() : nullptr;
    if (!erf || !isHalf(halved.getRhs()) || !isHalf(op.getRhs()) ||
        !op.getType().isF32())
      return failure();

    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    Value x = erf.getOperand();
    Value power = buildPolynomial(b, kCoefficients, b.create<math::AbsFOp>(x));
    for (int i = 0; i < kSquarings; ++i)
      power = b.create<arith::MulFOp>(power, power);
    Value tail = b.create<arith::DivFOp>(op.getRhs(), power);
    Value isNegative = b.create<arith::CmpIOp>(
        arith::CmpIPredicate::slt,
        b.create<arith::BitcastOp>(b.getI32Type(), x),
        b.create<arith::ConstantOp>(b.getI32IntegerAttr(0)));
    rewriter.replaceOpWithNewOp<arith::SelectOp>(
        op, isNegative, tail, b.create<arith::SubFOp>(buildFloat(b, 1), tail));
    return success();
  }
};

/// 2^(n - 1) times 2 exp(x - n ln 2), in half the ops of upstream's. The halved
/// power reaches zero and infinity by itself, so the tails need no test.
struct PolynomialExp : OpRewritePattern<math::ExpOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(math::ExpOp op,
                                PatternRewriter &rewriter) const override {
    // A minimax fit of 2 exp(r) for |r| <= ln(2) / 2.
    constexpr std::array kCoefficients{
        0.016625043F, 0.0837802961F, 0.333342284F, 0.999984622F, 2.0F, 2.0F};
    // Adding 1.5 * 2^23 rounds to an integer, and leaves it in the low bits.
    constexpr float kRounder = 12582912 + 126;
    constexpr float kLn2High = 0.693359375;
    constexpr float kLn2Low = llvm::numbers::ln2 - kLn2High;
    constexpr int kFractionBits = 23;

    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    Value x = buildClamp(b, op.getOperand(), -87.5, 89.5);
    Value rounded = b.create<math::FmaOp>(
        x, buildFloat(b, llvm::numbers::log2ef), buildFloat(b, kRounder));
    Value n = b.create<arith::SubFOp>(rounded, buildFloat(b, kRounder));
    for (float part : {kLn2High, kLn2Low})
      x = b.create<math::FmaOp>(n, buildFloat(b, -part), x);
    Value power = b.create<arith::ShLIOp>(
        b.create<arith::BitcastOp>(b.getI32Type(), rounded),
        b.create<arith::ConstantOp>(b.getI32IntegerAttr(kFractionBits)));
    rewriter.replaceOpWithNewOp<arith::MulFOp>(
        op, buildPolynomial(b, kCoefficients, x),
        b.create<arith::BitcastOp>(b.getF32Type(), power));
    return success();
  }
};

struct ApproximateMath : pdop::impl::ApproximateMathBase<ApproximateMath> {
  void runOnOperation() override {
    using arith::CmpFPredicate;
    RewritePatternSet patterns(&getContext());
    populateMathPolynomialApproximationPatterns(patterns);
    patterns.add<PolynomialExp, RationalErf>(&getContext(), /*benefit=*/2);
    patterns.add<SelectExtremum<arith::MaximumFOp, CmpFPredicate::OGT, true>,
                 SelectExtremum<arith::MinimumFOp, CmpFPredicate::OLT, true>,
                 SelectExtremum<arith::MaxNumFOp, CmpFPredicate::OGT, false>,
                 SelectExtremum<arith::MinNumFOp, CmpFPredicate::OLT, false>>(
        &getContext());

    // These go first, since the patterns above would take their `erf` apart.
    SmallVector<Operation *> sums;
    getOperation().walk([&](arith::AddFOp sum) { sums.push_back(sum); });
    RewritePatternSet distributions(&getContext());
    distributions.add<NormalDistribution>(&getContext());
    GreedyRewriteConfig config;
    config.strictMode = GreedyRewriteStrictness::ExistingOps;

    (void)applyOpPatternsAndFold(sums, std::move(distributions), config);
    eraseDeadOps(getOperation());

    // Upstream's other approximations are too far off: `asin` by 9% at -1.
    SmallVector<Operation *> ops;
    getOperation().walk([&](Operation *op) {
      if (isa<math::ErfOp, math::ExpOp, math::LogOp, math::TanhOp,
              arith::MaximumFOp, arith::MinimumFOp, arith::MaxNumFOp,
              arith::MinNumFOp>(op) &&
          op->getResult(0).getType().isF32())
        ops.push_back(op);
    });
    (void)applyOpPatternsAndFold(ops, std::move(patterns), config);
  }
};

} // namespace
