//===- ContractArithmetic.cpp - Fused multiply-adds -----------------------===//

#include "Kernel.h"
#include "PdOp/Codegen/Passes.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_CONTRACTARITHMETIC
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static bool allowsContraction(Operation *op) {
  auto arithmetic = dyn_cast<arith::ArithFastMathInterface>(op);
  arith::FastMathFlagsAttr flags =
      arithmetic ? arithmetic.getFastMathFlagsAttr() : nullptr;
  return flags &&
         bitEnumContainsAll(flags.getValue(), arith::FastMathFlags::contract);
}

static bool isSumOfProducts(scf::ForOp loop) {
  return loop.getNumResults() == 1 && loop.walk([](arith::AddFOp sum) {
                                            return allowsContraction(sum)
                                                       ? WalkResult::interrupt()
                                                       : WalkResult::advance();
                                          })
                                          .wasInterrupted();
}

/// A bias is read at the kernel's own indices, so it can be read sooner.
static void startFromBias(scf::ForOp loop) {
  auto sum = loop->hasOneUse() ? dyn_cast<arith::AddFOp>(*loop->user_begin())
                               : nullptr;
  if (!sum || !matchPattern(loop.getInitArgs()[0], m_AnyZeroFloat()))
    return;
  Value other = sum.getLhs() == loop.getResult(0) ? sum.getRhs() : sum.getLhs();
  auto bias = other.getDefiningOp<tensor::ExtractOp>();
  auto isEarly = [&](Value index) {
    Operation *op = index.getDefiningOp();
    return !op || op->getBlock() != loop->getBlock() ||
           op->isBeforeInBlock(loop);
  };
  if (!bias || bias->getBlock() != loop->getBlock() || !bias->hasOneUse() ||
      llvm::count_if(bias.getTensor().getType().getShape(),
                     [](int64_t extent) { return extent != 1; }) > 1 ||
      !llvm::all_of(bias.getIndices(), isEarly))
    return;
  bias->moveBefore(loop);
  loop.getInitArgsMutable().assign(other);
  sum.replaceAllUsesWith(loop.getResult(0));
  sum.erase();
}

static void contractKernel(linalg::GenericOp kernel) {
  DenseSet<Value> inexact;
  for (auto loop : llvm::to_vector(kernel.getBody()->getOps<scf::ForOp>())) {
    if (!isSumOfProducts(loop))
      continue;
    startFromBias(loop);
    inexact.insert(loop.getResult(0));
  }

  kernel.getBody()->walk([&](Operation *op) {
    if (!allowsContraction(op) &&
        llvm::none_of(op->getOperands(),
                      [&](Value v) { return inexact.contains(v); }))
      return;
    if (isa<arith::AddFOp>(op)) {
      for (unsigned side : {1, 0}) {
        auto product = op->getOperand(side).getDefiningOp<arith::MulFOp>();
        if (!product || !product->hasOneUse() || !inexact.contains(product))
          continue;
        Operation *fused = OpBuilder(op).create<math::FmaOp>(
            op->getLoc(), product.getLhs(), product.getRhs(),
            op->getOperand(1 - side));
        op->replaceAllUsesWith(fused);
        std::exchange(op, fused)->erase();
        inexact.erase(product);
        product.erase();
        break;
      }
    }
    inexact.insert(op->result_begin(), op->result_end());
  });
}

namespace {

struct ContractArithmetic
    : pdop::impl::ContractArithmeticBase<ContractArithmetic> {
  void runOnOperation() override { getOperation().walk(contractKernel); }
};

} // namespace
