//===- HoistPadding.cpp - Padding tests out of inner loops ----------------===//

#include "IndexValues.h"
#include "KernelModel.h"
#include "PdOp/Codegen/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_HOISTPADDING
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// The `select` of a loop that only computes `sum + select(c, x, 0) * w`.
static arith::SelectOp matchPaddedProduct(scf::ForOp loop) {
  if (loop.getNumResults() != 1 || !loop.getRegionIterArgs()[0].hasOneUse())
    return nullptr;
  auto sum = loop.getYieldedValues()[0].getDefiningOp<arith::AddFOp>();
  if (!sum || sum.getLhs() != loop.getRegionIterArgs()[0])
    return nullptr;
  auto product = sum.getRhs().getDefiningOp<arith::MulFOp>();
  auto select =
      product ? product.getLhs().getDefiningOp<arith::SelectOp>() : nullptr;
  if (!select || !select->hasOneUse() || select->getParentOp() != loop ||
      !matchPattern(select.getFalseValue(), m_AnyZeroFloat()))
    return nullptr;
  return select;
}

/// Reads stay where they are, since the loop may not run at all.
static void hoistIndexArithmetic(scf::ForOp loop) {
  for (Operation &op :
       llvm::make_early_inc_range(loop.getBody()->without_terminator())) {
    auto isInvariantScalar = [&](Value operand) {
      return operand.getType().isIntOrIndex() &&
             loop.isDefinedOutsideOfLoop(operand);
    };
    if (isPure(&op) && op.getNumRegions() == 0 &&
        llvm::all_of(op.getOperands(), isInvariantScalar))
      op.moveBefore(loop);
  }
}

/// The comparisons that `condition` is the conjunction of.
static void collectPaddingTests(Value condition,
                                SmallVectorImpl<arith::CmpIOp> &tests) {
  if (auto both = condition.getDefiningOp<arith::AndIOp>()) {
    collectPaddingTests(both.getLhs(), tests);
    collectPaddingTests(both.getRhs(), tests);
  } else if (auto test = condition.getDefiningOp<arith::CmpIOp>();
             test && test.getPredicate() == arith::CmpIPredicate::ult &&
             test.getLhs().getType().isIndex()) {
    tests.push_back(test);
  }
}

/// Shortens `loop` to the steps at which `test` holds, if those are a range.
static void skipPaddedSteps(scf::ForOp loop, arith::CmpIOp test) {
  IndexValues values;
  DimExpr step = values.lookUp(loop.getInductionVar());
  auto isInLoop = [&](Operation *op) { return loop->isProperAncestor(op); };
  DimExpr index = values.evaluate(test.getLhs(), isInLoop);
  DimExpr first = replaceIndex(index, step, 0);
  int64_t stride = (replaceIndex(index, step, 1) - first).getOffset();
  DimExpr extent = values.lookUp(test.getRhs());
  if (stride < 1 || index != first + step * stride ||
      !llvm::all_of(
          values.getValues().drop_front(),
          [&](Value value) { return loop.isDefinedOutsideOfLoop(value); }))
    return;

  OpBuilder builder(loop);
  Location loc = loop.getLoc();
  loop.setLowerBound(values.emit(
      builder, loc,
      max(values.lookUp(loop.getLowerBound()), ceilDiv(-first, stride))));
  loop.setUpperBound(values.emit(builder, loc,
                                 min(values.lookUp(loop.getUpperBound()),
                                     ceilDiv(extent - first, stride))));
  test.replaceAllUsesWith(
      builder.create<arith::ConstantOp>(loc, builder.getBoolAttr(true))
          .getResult());
}

/// `loop` runs along a window's row, with no sum over channels inside it.
static void skipPaddedRows(scf::ForOp loop, Value condition) {
  auto rows = dyn_cast<scf::ForOp>(loop->getParentOp());
  if (!rows || rows.getNumResults() != 1 ||
      loop.getInitArgs()[0] != rows.getRegionIterArgs()[0] ||
      loop.getResult(0) != rows.getYieldedValues()[0])
    return;
  SmallVector<arith::CmpIOp> tests;
  collectPaddingTests(condition, tests);
  for (arith::CmpIOp test : tests)
    if (test->getParentOp() == rows)
      skipPaddedSteps(rows, test);
}

static void hoistPaddingTest(scf::ForOp loop) {
  arith::SelectOp select = matchPaddedProduct(loop);
  if (!select)
    return;
  hoistIndexArithmetic(loop);
  if (!loop.isDefinedOutsideOfLoop(select.getCondition()))
    return skipPaddedRows(loop, select.getCondition());

  OpBuilder builder(loop->getNextNode());
  auto result =
      builder.create<arith::SelectOp>(select.getLoc(), select.getCondition(),
                                      loop.getResult(0), loop.getInitArgs()[0]);
  loop.getResult(0).replaceAllUsesExcept(result, result);
  select.replaceAllUsesWith(select.getTrueValue());
  select.erase();
}

namespace {

struct HoistPadding : pdop::impl::HoistPaddingBase<HoistPadding> {
  void runOnOperation() override {
    getOperation().walk([](scf::ForOp loop) {
      if (loop->getParentOfType<linalg::GenericOp>())
        hoistPaddingTest(loop);
    });
  }
};

} // namespace
