//===- ControlFlow.cpp - Branches and loops to scf ------------------------===//

#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"

#include "PdOp/Conversion/PdOpToLinalg/PdOpToLinalg.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

using namespace mlir;
using namespace mlir::pdop;

static Value readCondition(ImplicitLocOpBuilder &b, Value tensor) {
  SmallVector<Value> zeros(getRank(tensor),
                           b.create<arith::ConstantIndexOp>(0));
  return b.create<tensor::ExtractOp>(tensor, zeros);
}

static SmallVector<Value> castToResultTypes(ImplicitLocOpBuilder &b,
                                            ValueRange values, Operation *op) {
  SmallVector<Value> casts;
  for (auto [value, type] : llvm::zip_equal(values, op->getResultTypes()))
    casts.push_back(value.getType() == type
                        ? value
                        : b.create<tensor::CastOp>(type, value));
  return casts;
}

namespace {

struct IfLowering : OpConversionPattern<IfOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(IfOp op, OpAdaptor,
                  ConversionPatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    auto branch =
        b.create<scf::IfOp>(op.getResultTypes(), readCondition(b, op.getCond()),
                            /*addThenBlock=*/false, /*addElseBlock=*/false);
    for (auto [old, region] :
         llvm::zip_equal(op->getRegions(), branch->getRegions())) {
      Operation *yield = old.front().getTerminator();
      b.setInsertionPoint(yield);
      b.create<scf::YieldOp>(castToResultTypes(b, yield->getOperands(), op));
      rewriter.eraseOp(yield);
      rewriter.inlineRegionBefore(old, region, region.end());
    }
    rewriter.replaceOp(op, branch);
    return success();
  }
};

/// The condition is carried last: bufferization updates a value in place only
/// if it has the same position in both regions.
struct WhileLowering : OpConversionPattern<WhileOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(WhileOp op, OpAdaptor,
                  ConversionPatternRewriter &rewriter) const override {
    Operation *yield = op.getBody()->getTerminator();
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    b.setInsertionPoint(yield);
    SmallVector<Value> next = castToResultTypes(b, op.getNextValues(), op);
    next.push_back(readCondition(b, op.getNextCond()));
    b.create<scf::YieldOp>(next);
    rewriter.eraseOp(yield);

    b.setInsertionPoint(op);
    SmallVector<Value> inits = castToResultTypes(b, op.getInits(), op);
    inits.push_back(readCondition(b, op.getCond()));
    auto loop = b.create<scf::WhileOp>(op.getResultTypes(), inits);
    rewriter.inlineRegionBefore(op.getRegion(), loop.getAfter(),
                                loop.getAfter().end());
    Block *test =
        b.createBlock(&loop.getBefore(), {}, ValueRange(inits).getTypes(),
                      SmallVector<Location>(inits.size(), op.getLoc()));
    b.create<scf::ConditionOp>(test->getArguments().back(),
                               test->getArguments().drop_back());
    rewriter.replaceOp(op, loop);
    return success();
  }
};

} // namespace

void pdop::populateControlFlowToLinalgPatterns(LinalgConversion &,
                                               RewritePatternSet &patterns) {
  patterns.add<IfLowering, WhileLowering>(patterns.getContext());
}
