//===- HoistPadding.cpp - Padding tests out of inner loops ----------------===//

#include "../Support/KernelModel.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dims/IndexValues.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_HOISTPADDING
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// The `select` of a first factor that is `select(c, x, 0)`.
static arith::SelectOp matchPaddedFactor(kernel::ContractOp loop) {
  auto select = loop.getFactors().front().getDefiningOp<arith::SelectOp>();
  if (!select || !select->hasOneUse() || select->getParentOp() != loop ||
      !matchPattern(select.getFalseValue(), m_AnyZeroFloat()))
    return nullptr;
  return select;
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
static void skipPaddedRows(kernel::ContractOp loop, Value condition) {
  auto rows = dyn_cast<scf::ForOp>(loop->getParentOp());
  if (!rows || rows.getNumResults() != 1 ||
      loop.getStart() != rows.getRegionIterArgs()[0] ||
      loop.getSum() != rows.getYieldedValues()[0])
    return;
  SmallVector<arith::CmpIOp> tests;
  collectPaddingTests(condition, tests);
  for (arith::CmpIOp test : tests)
    if (test->getParentOp() == rows)
      skipPaddedSteps(rows, test);
}

static void hoistPaddingTest(kernel::ContractOp loop) {
  arith::SelectOp select = matchPaddedFactor(loop);
  if (!select)
    return;
  hoistIndexArithmetic(loop);
  if (select.getCondition().getParentBlock() == loop.getBody())
    return skipPaddedRows(loop, select.getCondition());

  OpBuilder builder(loop->getNextNode());
  auto result = builder.create<arith::SelectOp>(
      select.getLoc(), select.getCondition(), loop.getSum(), loop.getStart());
  loop.getSum().replaceAllUsesExcept(result, result);
  select.replaceAllUsesWith(select.getTrueValue());
  select.erase();
}

namespace {

struct HoistPadding : pdop::impl::HoistPaddingBase<HoistPadding> {
  void runOnOperation() override { getOperation().walk(hoistPaddingTest); }
};

} // namespace
