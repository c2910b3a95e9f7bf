//===- HoistPadding.cpp - Padding tests out of inner loops ----------------===//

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

static void hoistPaddingTest(scf::ForOp loop) {
  arith::SelectOp select = matchPaddedProduct(loop);
  if (!select)
    return;
  hoistIndexArithmetic(loop);
  if (!loop.isDefinedOutsideOfLoop(select.getCondition()))
    return;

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
