//===- EmitKernels.cpp - Kernels to loops over tiles ----------------------===//

#include "../Support/KernelCost.h"
#include "LoopNestEmitter.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Transforms/DeadOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_EMITKERNELS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// Spells out the one way in which contractions are computed.
static void expandContraction(kernel::ContractOp contraction) {
  ImplicitLocOpBuilder b(contraction.getLoc(), contraction);
  auto loop = b.create<scf::ForOp>(contraction.getBegin(), contraction.getEnd(),
                                   b.create<arith::ConstantIndexOp>(1),
                                   contraction.getStart());
  loop.getRegion().takeBody(contraction.getRegion());
  Value sum = loop.getBody()->addArgument(contraction.getType(), b.getLoc());
  Operation *factors = loop.getBody()->getTerminator();
  Value lhs = factors->getOperand(0);
  Value rhs = factors->getOperand(1);
  b.setInsertionPoint(factors);
  if (isa<FloatType>(sum.getType()))
    sum = b.create<math::FmaOp>(lhs, rhs, sum);
  else
    sum = b.create<arith::AddIOp>(sum, b.create<arith::MulIOp>(lhs, rhs));
  b.create<scf::YieldOp>(sum);
  factors->erase();
  contraction.replaceAllUsesWith(loop.getResult(0));
  contraction.erase();
}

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
  kernel::ComputeOp kernel = model.getKernel();
  auto launch = OpBuilder(kernel).create<rt::LaunchOp>(
      kernel.getLoc(), result->getName(), taskCount, workCount, arguments,
      kernel.getLabel());
  return {std::move(result), launch};
}

namespace {

struct EmitKernels : pdop::impl::EmitKernelsBase<EmitKernels> {
  void runOnOperation() override {
    SmallVector<kernel::ComputeOp> kernels;
    getOperation().walk(
        [&](kernel::ComputeOp kernel) { kernels.push_back(kernel); });
    SymbolTable symbols(getOperation());
    DenseMap<Type, SmallVector<func::FuncOp>> emitted;
    for (kernel::ComputeOp kernel : kernels) {
      kernel.walk(expandContraction);
      FailureOr<KernelModel> model = KernelModel::build(kernel);
      if (failed(model))
        return signalPassFailure();
      // A group's kernels were counted before they were cut into bands.
      if (!isa<kernel::GroupOp>(kernel->getParentOp()))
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
