//===- RtToLLVM.cpp - The last step to LLVM -------------------------------===//

#include "PdOp/Conversion/RtToLLVM/RtToLLVM.h"

#include "Bfloat16.h"
#include "CallLowering.h"
#include "DotProducts.h"
#include "PdOp/Conversion/RtToLLVM/Passes.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "llvm/TargetParser/AArch64TargetParser.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_CONVERTRTTOLLVM
#include "PdOp/Conversion/RtToLLVM/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static void stateTarget(LLVM::LLVMFuncOp function, const TargetCpu &cpu) {
  if (!cpu.isArm())
    return function.setTargetCpu(StringRef(cpu.name));
  function.setTargetFeaturesAttr(
      LLVM::TargetFeaturesAttr::get(function.getContext(), cpu.features));
  if (std::optional<llvm::AArch64::CpuInfo> core =
          llvm::AArch64::parseCpu(cpu.name))
    function.setTuneCpu(core->Name);
}

namespace {

/// An exact `fma` is a library call on a CPU without the instruction.
struct FmaToMulAdd : ConvertOpToLLVMPattern<math::FmaOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(math::FmaOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<LLVM::FMulAddOp>(
        op, adaptor.getA(), adaptor.getB(), adaptor.getC());
    return success();
  }
};

struct ConvertRtToLLVM : pdop::impl::ConvertRtToLLVMBase<ConvertRtToLLVM> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(lowerRuntimeOps(getOperation(), cpu, standalone)) ||
        failed(lowerUpstreamOps(getOperation(), cpu)))
      signalPassFailure();
  }
};

} // namespace

static void loadTargetDialects(MLIRContext *context) {
  context->loadDialect<LLVM::LLVMDialect, arith::ArithDialect,
                       cf::ControlFlowDialect, func::FuncDialect,
                       vector::VectorDialect>();
}

LogicalResult pdop::lowerRuntimeOps(ModuleOp module, StringRef cpu,
                                    bool standalone) {
  std::optional<TargetCpu> machine = TargetCpu::get(cpu, module.getLoc());
  if (!machine)
    return failure();
  loadTargetDialects(module.getContext());
  LLVMTypeConverter types(module.getContext());
  auto main = module.lookupSymbol<func::FuncOp>("main");
  bool isHosted = !standalone &&
                  !(main && main.getNumArguments() + main.getNumResults() == 0);
  DenseSet<StringRef> kernels;
  module.walk([&](rt::LaunchOp launch) { kernels.insert(launch.getKernel()); });
  DenseSet<StringRef> bands;
  module.walk(
      [&](rt::LaunchBandsOp launch) { bands.insert(launch.getFunction()); });
  if (isHosted) {
    WalkResult calls = module.walk([&](func::CallOp call) {
      emitError(call.getLoc(),
                "calls must be inlined, unless the module is standalone");
      return WalkResult::interrupt();
    });
    if (calls.wasInterrupted())
      return failure();
  }

  SlotBuilder builder(module, types);
  WeightTable weights;
  for (func::FuncOp function : llvm::to_vector(module.getOps<func::FuncOp>())) {
    if (function.isExternal())
      continue;
    bool isBand = bands.contains(function.getName());
    if (isBand || kernels.contains(function.getName())) {
      (isBand ? lowerBandFunction : lowerKernelSignature)(builder, function);
      // Otherwise half of the vectors that it spills straddle two cache lines.
      if (!isBand && !machine->isArm())
        function->setAttr("passthrough",
                          builder.getArrayAttr(
                              builder.getStrArrayAttr({"alignstack", "64"})));
      function->setAttr("llvm.linkage", builder.getAttr<LLVM::LinkageAttr>(
                                            LLVM::Linkage::Internal));
    } else if (failed(lowerRuntimeCalls(builder, function,
                                        isHosted ? &weights : nullptr))) {
      return failure();
    }
  }
  if (isHosted)
    module->setAttr(
        rt::kWeightsAttrName,
        builder.getArrayAttr(llvm::to_vector(llvm::make_first_range(weights))));
  return success();
}

/// Upstream would call the C library lane by lane, even for what is one
/// instruction.
static void addLibraryCallPatterns(RewritePatternSet &patterns) {
  const std::array<StringRef, 6> instructions{
      math::AbsFOp::getOperationName(),  math::CeilOp::getOperationName(),
      math::FloorOp::getOperationName(), math::RoundEvenOp::getOperationName(),
      math::RoundOp::getOperationName(), math::SqrtOp::getOperationName()};
  RewritePatternSet calls(patterns.getContext());
  populateMathToLibmConversionPatterns(calls);
  for (std::unique_ptr<RewritePattern> &pattern : calls.getNativePatterns())
    if (std::optional<OperationName> root = pattern->getRootKind();
        !root || !llvm::is_contained(instructions, root->getStringRef()))
      patterns.add(std::move(pattern));
}

/// One conversion for all dialects, since each costs a walk over every kernel.
LogicalResult pdop::lowerUpstreamOps(ModuleOp module, StringRef cpu) {
  std::optional<TargetCpu> machine = TargetCpu::get(cpu, module.getLoc());
  if (!machine)
    return failure();
  MLIRContext *context = module.getContext();
  loadTargetDialects(context);
  LLVMTypeConverter types(context);
  RewritePatternSet patterns(context);
  populateDotProductPatterns(*machine, patterns);
  patterns.add<FmaToMulAdd>(types, /*benefit=*/2);
  arith::populateArithToLLVMConversionPatterns(types, patterns);
  arith::populateCeilFloorDivExpandOpsPatterns(patterns);
  cf::populateControlFlowToLLVMConversionPatterns(types, patterns);
  populateAffineToStdConversionPatterns(patterns);
  populateFinalizeMemRefToLLVMConversionPatterns(types, patterns);
  populateFuncToLLVMConversionPatterns(types, patterns);
  populateMathToLLVMConversionPatterns(types, patterns,
                                       /*approximateLog1p=*/false);
  addLibraryCallPatterns(patterns);
  populateVectorToLLVMConversionPatterns(types, patterns);
  vector::populateVectorBroadcastLoweringPatterns(patterns);

  LLVMConversionTarget target(*context);
  target.addLegalOp<ModuleOp>();
  if (failed(applyFullConversion(module, target, std::move(patterns))))
    return failure();
  storeBfloat16AsIntegers(module);
  if (cpu != "host")
    for (auto function : module.getOps<LLVM::LLVMFuncOp>())
      if (!function.isExternal())
        stateTarget(function, *machine);
  return success();
}
