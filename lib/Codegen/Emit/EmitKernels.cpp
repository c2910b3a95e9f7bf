//===- EmitKernels.cpp - Kernels to loops over tiles ----------------------===//

#include "../Support/KernelCost.h"
#include "KernelSignature.h"
#include "LoopNestEmitter.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Transforms/DeadOps.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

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
  if (contraction.getParts())
    sum = b.create<kernel::DotOp>(lhs, rhs, sum, contraction.getPartsAttr(),
                                  contraction.getSignedLhsAttr());
  else if (isa<FloatType>(sum.getType()))
    sum = b.create<math::FmaOp>(lhs, rhs, sum);
  else
    sum = b.create<arith::AddIOp>(sum, b.create<arith::MulIOp>(lhs, rhs));
  b.create<scf::YieldOp>(sum);
  factors->erase();
  contraction.replaceAllUsesWith(loop.getResult(0));
  contraction.erase();
}

namespace {

/// A function that serves all kernels of one signature.
struct EmittedKernel {
  func::FuncOp function;
  DimExpr tasks;
  /// These two are those of the kernel that it was emitted for.
  SmallVector<KernelFunction::Argument> arguments;
  SetVector<Value> captures;
};

} // namespace

static void buildLaunch(const KernelModel &model, ArrayRef<Value> captures,
                        EmittedKernel &emitted) {
  kernel::ComputeOp kernel = model.getKernel();
  ImplicitLocOpBuilder b(kernel.getLoc(), kernel);
  DimEmitter indices = model.makeOutsideEmitter();
  auto emit = [&](const DimExpr &expr) {
    return indices.emit(b, b.getLoc(), expr);
  };
  auto pass = [&](const KernelFunction::Argument &argument) -> Value {
    if (const auto *symbol = std::get_if<unsigned>(&argument))
      return emit(DimExpr::symbol(*symbol));
    Value value =
        captures[llvm::find(emitted.captures, std::get<Value>(argument)) -
                 emitted.captures.begin()];
    if (!value.getType().isUnsignedInteger())
      return value;
    return b
        .create<UnrealizedConversionCastOp>(getStorageType(value.getType()),
                                            value)
        .getResult(0);
  };
  SmallVector<Value> arguments = llvm::map_to_vector(emitted.arguments, pass);

  DimExpr work = model.getWork();
  for (const KernelModel::Loop &loop : model.getLoops())
    work *= loop.extent;
  Value tasks = emit(emitted.tasks);
  b.create<rt::LaunchOp>(emitted.function.getName(), tasks, emit(work),
                         arguments, kernel.getLabel());
}

/// A `main` may print its results.
static void expandVectorPrinting(ModuleOp module) {
  SmallVector<Operation *> prints;
  module.walk([&](vector::PrintOp print) { prints.push_back(print); });
  for (Operation *print : prints) {
    RewritePatternSet patterns(module.getContext());
    populateVectorToSCFConversionPatterns(patterns);
    GreedyRewriteConfig config;
    config.strictMode = GreedyRewriteStrictness::ExistingAndNewOps;
    (void)applyOpPatternsAndFold(print, std::move(patterns), config);
  }
}

namespace {

struct EmitKernels : pdop::impl::EmitKernelsBase<EmitKernels> {
  void runOnOperation() override {
    expandVectorPrinting(getOperation());
    SmallVector<kernel::ComputeOp> kernels;
    getOperation().walk(
        [&](kernel::ComputeOp kernel) { kernels.push_back(kernel); });
    SymbolTable symbols(getOperation());
    std::map<KernelSignature, EmittedKernel> functions;
    for (kernel::ComputeOp kernel : kernels) {
      kernel.walk(expandContraction);
      FailureOr<KernelModel> model = KernelModel::build(kernel);
      if (failed(model))
        return signalPassFailure();
      // A group's kernels were counted before they were cut into bands.
      if (!isa<kernel::GroupOp>(kernel->getParentOp()))
        emitKernelCost(*model);

      SetVector<Value> captures;
      EmittedKernel &emitted = functions[KernelSignature(*model, captures)];
      if (!emitted.function) {
        KernelFunction function(*model);
        emitted.tasks = emitTasks(*model, function);
        emitted.function = function.finish(emitted.arguments).release();
        emitted.captures = captures;
        emitted.function.setName(
            ("kernel_" + Twine(functions.size() - 1)).str());
        symbols.insert(emitted.function);
      }
      buildLaunch(*model, captures.getArrayRef(), emitted);
      kernel.erase();
    }
    eraseDeadOps(getOperation());
  }
};

} // namespace
