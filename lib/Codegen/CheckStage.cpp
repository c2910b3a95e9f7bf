//===- CheckStage.cpp - What each stage promises --------------------------===//

#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/Kernel/Kernel.h"
#include "PdOp/Dialect/OneDNN/OneDNN.h"
#include "PdOp/Dialect/PdOp/Dialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_CHECKSTAGE
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

struct Promise {
  StringLiteral stage;
  bool (*isBrokenBy)(Operation *);
  StringLiteral problem;
};

} // namespace

template <typename OpDialect>
static bool belongsTo(Operation *op) {
  return isa_and_present<OpDialect>(op->getDialect());
}

static bool shouldBeKernel(Operation *op) {
  return isa<linalg::LinalgOp, tensor::PadOp>(op);
}

static bool givesTensor(Operation *op) {
  return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

static bool lacksTile(Operation *op) {
  auto kernel = dyn_cast<kernel::ComputeOp>(op);
  return kernel && !kernel.getTileAttr();
}

static bool awaitsEmission(Operation *op) {
  return isa<kernel::ComputeOp, kernel::GroupOp>(op);
}

static bool leaks(Operation *op) {
  return isa<memref::AllocOp>(op) &&
         llvm::none_of(op->getUsers(), llvm::IsaPred<memref::DeallocOp>);
}

constexpr std::array kPromises{
    Promise{"algebra", belongsTo<PdOpDialect>, "has not been lowered"},
    Promise{"fusion", shouldBeKernel, "has not become a kernel"},
    Promise{"buffers", givesTensor, "has not been bufferized"},
    Promise{"buffers", belongsTo<onednn::OneDNNDialect>,
            "has not become a call"},
    Promise{"bands", givesTensor, "has not been bufferized"},
    Promise{"schedule", lacksTile, "has no tile"},
    Promise{"emit", awaitsEmission, "has not been emitted"},
    Promise{"memory", leaks, "gives a buffer that nothing frees"}};

namespace {

class CheckStage : public pdop::impl::CheckStageBase<CheckStage> {
public:
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    promises.clear();
    llvm::copy_if(
        kPromises, std::back_inserter(promises),
        [&](const Promise &promise) { return promise.stage == stage; });
    if (promises.empty())
      return emitError(UnknownLoc::get(context), "pd-check-stage: '")
             << stage.getValue() << "' is no stage";
    return success();
  }

  void runOnOperation() override {
    WalkResult result = getOperation().walk(
        [&](Operation *op) { return WalkResult(check(op)); });
    if (result.wasInterrupted())
      signalPassFailure();
    markAllAnalysesPreserved();
  }

private:
  LogicalResult check(Operation *op) const {
    for (const Promise &promise : promises)
      if (promise.isBrokenBy(op))
        return op->emitOpError(promise.problem)
               << " after the " << promise.stage << " stage";
    // `pdop.compile` does not run MLIR's verifier between passes.
    if (!belongsTo<kernel::KernelDialect>(op))
      return success();
    return success(succeeded(op->getName().verifyInvariants(op)) &&
                   succeeded(op->getName().verifyRegionInvariants(op)));
  }

  SmallVector<Promise> promises;
};

} // namespace
