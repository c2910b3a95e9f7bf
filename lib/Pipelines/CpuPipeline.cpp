//===- CpuPipeline.cpp - From pd_op to the LLVM dialect -------------------===//

#include "PdOp/Codegen/Passes.h"
#include "PdOp/Conversion/OneDNNToRuntime/Passes.h"
#include "PdOp/Conversion/PdOpToLinalg/Passes.h"
#include "PdOp/Conversion/PdOpToOneDNN/Passes.h"
#include "PdOp/Conversion/RtToLLVM/Passes.h"
#include "PdOp/Pipelines/Pipelines.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::pdop;

using func::FuncOp;

static void addCleanUp(OpPassManager &pm) {
  pm.addNestedPass<FuncOp>(createCSEPass());
  pm.addNestedPass<FuncOp>(createCanonicalizerPass());
}

static void addAlgebra(OpPassManager &pm, const CodegenSettings &settings) {
  pm.addNestedPass<FuncOp>(createGrowInPlace());
  pm.addNestedPass<FuncOp>(createWinograd({settings.cpu}));
}

static void addFusion(OpPassManager &pm, const CodegenSettings &settings) {
  pm.addNestedPass<FuncOp>(createFormKernels());
  pm.addNestedPass<FuncOp>(createNarrowContractions(
      {settings.cpu, /*inexact=*/settings.precision == Precision::Fast}));
  // Resolves `tensor.dim`, which would keep fused kernels alive.
  pm.addNestedPass<FuncOp>(createCanonicalizerPass());
  pm.addNestedPass<FuncOp>(createFuseKernels());
  pm.addNestedPass<FuncOp>(createHoistPadding());
  pm.addNestedPass<FuncOp>(createApproximateMath());
  pm.addNestedPass<FuncOp>(createContractArithmetic());
}

static void addBuffers(OpPassManager &pm,
                       const CodegenSettings & /*settings*/) {
  // Unlike `tensor.empty`, these stay distinct under CSE.
  pm.addNestedPass<FuncOp>(bufferization::createEmptyTensorToAllocTensorPass());
  bufferization::OneShotBufferizationOptions options;
  options.bufferizeFunctionBoundaries = true;
  options.allowReturnAllocsFromLoops = true;
  options.setFunctionBoundaryTypeConversion(
      bufferization::LayoutMapOption::IdentityLayoutMap);
  pm.addPass(bufferization::createOneShotBufferizePass(options));
  addCleanUp(pm);
  pm.addNestedPass<FuncOp>(createSimplifyBuffers());
  addCleanUp(pm);
  pm.addNestedPass<FuncOp>(createConvertOneDNNToRuntime());
}

static void addBands(OpPassManager &pm, const CodegenSettings &settings) {
  pm.addNestedPass<FuncOp>(createGroupKernels({settings.cpu}));
}

static void addSchedule(OpPassManager &pm, const CodegenSettings &settings) {
  pm.addNestedPass<FuncOp>(createScheduleKernels({settings.cpu}));
  pm.addNestedPass<FuncOp>(createPackWeights());
}

static void addEmit(OpPassManager &pm, const CodegenSettings & /*settings*/) {
  pm.addPass(createEmitKernels());
  pm.addPass(createOutlineBands());
}

static void addMemory(OpPassManager &pm, const CodegenSettings & /*settings*/) {
  pm.addNestedPass<FuncOp>(createPlanMemory());
}

ArrayRef<CodegenStage> pdop::getCodegenStages() {
  static constexpr std::array kStages{
      CodegenStage{"algebra", "Rewrite linalg ops so that they do less work",
                   addAlgebra},
      CodegenStage{"fusion", "Turn linalg ops into kernels, and fuse those",
                   addFusion},
      CodegenStage{"buffers", "Give each tensor a buffer", addBuffers},
      CodegenStage{"bands", "Group the kernels that can run band by band",
                   addBands},
      CodegenStage{"schedule", "Choose tiles, and pack weights to suit them",
                   addSchedule},
      CodegenStage{"emit", "Turn kernels into vector functions", addEmit},
      CodegenStage{"memory", "Place the buffers in arenas", addMemory}};
  return kStages;
}

void CodegenStage::build(OpPassManager &pm,
                         const CodegenSettings &settings) const {
  addPasses(pm, settings);
  pm.addNestedPass<FuncOp>(createCheckStage({name.str()}));
}

void pdop::buildRuntimePipeline(OpPassManager &pm,
                                const CpuPipelineOptions &options) {
  // Checks are made from the ops as the user wrote them: later passes decompose
  // ops, and permute the dimensions that a message would name.
  pm.addNestedPass<FuncOp>(createAssertShapes());
  buildGraphPipelineForCpu(pm, options.cpu);
  if (options.backend != Backend::Linalg)
    pm.addNestedPass<FuncOp>(createConvertPdOpToOneDNN(
        {/*selective=*/options.backend == Backend::Auto}));
  pm.addNestedPass<FuncOp>(createConvertPdOpToLinalg({/*forKernels=*/true}));
  for (const CodegenStage &stage : getCodegenStages())
    stage.build(pm, options.getSettings());
  pm.addPass(createConvertSCFToCFPass());
}

void pdop::buildCpuPipeline(OpPassManager &pm,
                            const CpuPipelineOptions &options) {
  buildRuntimePipeline(pm, options);
  pm.addPass(createConvertRtToLLVM({options.standalone, options.cpu}));
  pm.addPass(createReconcileUnrealizedCastsPass());
}
