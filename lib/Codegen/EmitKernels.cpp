//===- EmitKernels.cpp - Kernels to loops over tiles ----------------------===//

#include "KernelCost.h"
#include "LoopNestEmitter.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Transforms/DeadOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_EMITKERNELS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// Returns the kernel's function, and launches it before the kernel.
static std::pair<OwningOpRef<func::FuncOp>, rt::LaunchOp>
emitKernel(const KernelModel &model) {
  KernelFunction function(model);
  DimExpr tasks = emitTasks(model, function);
  SmallVector<Value> arguments;
  OwningOpRef<func::FuncOp> result = function.finish(arguments);

  DimExpr work = model.getWork();
  for (const KernelModel::Loop &loop : model.getLoops())
    work *= loop.extent;
  Value taskCount = function.emitOutside(tasks);
  Value workCount = function.emitOutside(work);
  linalg::GenericOp kernel = model.getKernel();
  auto launch = OpBuilder(kernel).create<rt::LaunchOp>(
      kernel.getLoc(), result->getName(), taskCount, workCount, arguments,
      kernel.getDoc().value_or("kernel"));
  return {std::move(result), launch};
}

namespace {

struct EmitKernels : pdop::impl::EmitKernelsBase<EmitKernels> {
  void runOnOperation() override {
    SmallVector<linalg::GenericOp> kernels;
    getOperation().walk(
        [&](linalg::GenericOp kernel) { kernels.push_back(kernel); });
    SymbolTable symbols(getOperation());
    DenseMap<Type, SmallVector<func::FuncOp>> emitted;
    for (linalg::GenericOp kernel : kernels) {
      FailureOr<KernelModel> model = KernelModel::build(kernel);
      if (failed(model))
        return signalPassFailure();
      // A group's kernels were counted before they were cut into bands.
      if (!isa<rt::BandsOp>(kernel->getParentOp()))
        emitKernelCost(*model);
      auto [function, launch] = emitKernel(*model);
      kernel.erase();
      eraseDeadOps(*function);

      SmallVector<func::FuncOp> &candidates =
          emitted[function->getFunctionType()];
      auto *same =
          llvm::find_if(candidates, [&, fresh = *function](func::FuncOp other) {
            return OperationEquivalence::isRegionEquivalentTo(
                &fresh->getRegion(0), &other.getBody(),
                OperationEquivalence::IgnoreLocations);
          });
      if (same == candidates.end()) {
        same = &candidates.emplace_back(function.release());
        same->setName(("kernel_" + Twine(numFunctions++)).str());
        symbols.insert(*same);
      }
      launch.setKernel(same->getName());
    }
    eraseDeadOps(getOperation());
  }

  unsigned numFunctions = 0;
};

} // namespace
