//===- DequantizeSums.cpp - Steps out of sums of products -----------------===//

#include "PdOp/Dialect/PdOp/Ops/Convolution.h"
#include "PdOp/Dialect/PdOp/Ops/Quantization.h"
#include "PdOp/Target/TargetCpu.h"
#include "PdOp/Transforms/Decompose.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_DEQUANTIZESUMS
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static bool suitsWinograd(LinearOpInterface linear) {
  auto op = dyn_cast<Conv2dOp>(*linear);
  auto areOnes = [](ArrayAttr list) {
    return llvm::all_of(list.getAsValueRange<IntegerAttr>(),
                        std::mem_fn(&APInt::isOne));
  };
  return op && op.getGroups() == 1 && areOnes(op.getStridesAttr()) &&
         areOnes(op.getDilationsAttr()) &&
         !op.getFilter().getType().getShape().drop_front(2).equals({1, 1});
}

static void dequantizeSums(LinearOpInterface op) {
  OpBuilder builder(op);
  Formula formula(builder, op.getLoc());
  std::optional<Dequantized> input =
      Dequantized::split(op->getOperand(0), formula);
  std::optional<Dequantized> weights =
      Dequantized::split(op->getOperand(1), formula);
  std::optional<ChannelAxes> axes = op.getOutputChannelAxes();
  // A step must be the same for all terms of a sum.
  if (!input || !weights || input->axis ||
      (weights->axis && (!axes || axes->weights != weights->axis)))
    return;

  Value result = op->getResult(0);
  Tensor step = input->step * weights->step;
  if (axes && weights->axis)
    step = alongAxis(step, axes->result, getRank(result));
  op->setOperand(0, input->counts);
  op->setOperand(1, weights->counts);
  builder.setInsertionPointAfter(op);
  Value scaled = formula(result) * step;
  scaled.setType(result.getType());
  if (scaled != result)
    result.replaceAllUsesExcept(scaled, scaled.getDefiningOp());
}

namespace {

struct DequantizeSums : pdop::impl::DequantizeSumsBase<DequantizeSums> {
  using Base::Base;

  void runOnOperation() override {
    std::optional<TargetCpu> target =
        TargetCpu::get(cpu, getOperation().getLoc());
    if (!target)
      return signalPassFailure();
    getOperation().walk([&](LinearOpInterface op) {
      if (target->hasDotProducts || !suitsWinograd(op))
        dequantizeSums(op);
    });
    // The arithmetic on scales and on stored weights can then be folded.
    if (failed(decompose(getOperation(), [](Operation *op) {
          return isa<DequantizeLinearOp, QuantizeLinearOp>(op);
        })))
      signalPassFailure();
  }
};

} // namespace
