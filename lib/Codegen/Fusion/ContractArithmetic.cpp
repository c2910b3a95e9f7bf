//===- ContractArithmetic.cpp - Fused multiply-adds -----------------------===//

#include "../Support/KernelBuilding.h"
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

static bool holdsInexactSum(kernel::InnerLoop loop) {
  WalkResult search = loop->walk([](kernel::ContractOp sum) {
    return sum.getInexact() ? WalkResult::interrupt() : WalkResult::advance();
  });
  return loop->getNumResults() == 1 && search.wasInterrupted();
}

/// A bias is read at the kernel's own indices, so it can be read sooner.
static void startFromBias(kernel::InnerLoop loop) {
  auto sum = loop->hasOneUse() ? dyn_cast<arith::AddFOp>(*loop->user_begin())
                               : nullptr;
  if (!sum || !matchPattern(loop.getStart().get(), m_AnyZeroFloat()))
    return;
  Value other =
      sum.getLhs() == loop->getResult(0) ? sum.getRhs() : sum.getLhs();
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
  loop.getStart().set(other);
  sum.replaceAllUsesWith(loop->getResult(0));
  sum.erase();
}

namespace {

/// Follows which values of a kernel carry the rounding errors of a sum, and
/// fuses the arithmetic on those.
class Contractor {
public:
  void run(kernel::ComputeOp kernel);

private:
  bool givesInexact(Operation *op) const;
  void fuseSum(arith::AddFOp sum);
  void fuseProduct(arith::MulFOp product);
  void replaceWithFma(Operation *op, Operation *inner, ValueRange operands);

  DenseSet<Value> inexact;
};

} // namespace

bool Contractor::givesInexact(Operation *op) const {
  auto isInexact = [&](Value value) { return inexact.contains(value); };
  if (op->getNumResults() != 1 || !isa<FloatType>(op->getResult(0).getType()) ||
      isa<math::CeilOp, math::FloorOp, math::RoundEvenOp, math::TruncOp>(op))
    return false;
  // A choice may pass on an exact value.
  if (isa<arith::SelectOp, arith::MaximumFOp, arith::MinimumFOp,
          arith::MaxNumFOp, arith::MinNumFOp>(op))
    for (Value option : op->getOperands().take_back(2))
      if (!isInexact(option) && !matchPattern(option, m_Constant()))
        return false;
  return llvm::any_of(op->getOperands(), isInexact);
}

void Contractor::replaceWithFma(Operation *op, Operation *inner,
                                ValueRange operands) {
  auto fused = OpBuilder(op).create<math::FmaOp>(op->getLoc(), operands[0],
                                                 operands[1], operands[2]);
  if (inexact.erase(op->getResult(0)))
    inexact.insert(fused);
  inexact.erase(inner->getResult(0));
  op->replaceAllUsesWith(fused);
  op->erase();
  inner->erase();
}

void Contractor::fuseSum(arith::AddFOp sum) {
  for (unsigned side : {1, 0}) {
    auto product = sum->getOperand(side).getDefiningOp<arith::MulFOp>();
    if (product && product->hasOneUse() && inexact.contains(product))
      return replaceWithFma(
          sum, product,
          {product.getLhs(), product.getRhs(), sum->getOperand(1 - side)});
  }
}

/// `(x + a) * b` is `x * b + a * b`.
void Contractor::fuseProduct(arith::MulFOp product) {
  auto sum = product.getLhs().getDefiningOp<arith::AddFOp>();
  APFloat addend(0.0);
  APFloat factor(0.0);
  if (!sum || !sum->hasOneUse() || !inexact.contains(sum) ||
      !matchPattern(sum.getRhs(), m_ConstantFloat(&addend)) ||
      !matchPattern(product.getRhs(), m_ConstantFloat(&factor)) ||
      !(addend * factor).isNormal())
    return;
  Value shift = OpBuilder(product).create<arith::ConstantOp>(
      product.getLoc(), FloatAttr::get(product.getType(), addend * factor));
  replaceWithFma(product, sum, {sum.getLhs(), product.getRhs(), shift});
}

void Contractor::run(kernel::ComputeOp kernel) {
  for (auto loop :
       llvm::to_vector(kernel.getBody()->getOps<kernel::InnerLoop>())) {
    if (!holdsInexactSum(loop))
      continue;
    startFromBias(loop);
    inexact.insert(loop->getResult(0));
  }
  kernel.getBody()->walk([&](Operation *op) {
    if (givesInexact(op))
      inexact.insert(op->getResult(0));
    if (auto sum = dyn_cast<arith::AddFOp>(op))
      fuseSum(sum);
    else if (auto product = dyn_cast<arith::MulFOp>(op))
      fuseProduct(product);
  });
}

namespace {

struct ContractArithmetic
    : pdop::impl::ContractArithmeticBase<ContractArithmetic> {
  void runOnOperation() override {
    getOperation().walk(
        [](kernel::ComputeOp kernel) { Contractor().run(kernel); });
  }
};

} // namespace
