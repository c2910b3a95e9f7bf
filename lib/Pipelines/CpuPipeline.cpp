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
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::pdop;

static void addCleanUp(OpPassManager &pm) {
  pm.addNestedPass<func::FuncOp>(createCSEPass());
  pm.addNestedPass<func::FuncOp>(createCanonicalizerPass());
}

void pdop::buildKernelPipeline(OpPassManager &pm) {
  pm.addNestedPass<func::FuncOp>(createFormKernels());
  // Resolves `tensor.dim`, which would keep fused kernels alive.
  pm.addNestedPass<func::FuncOp>(createCanonicalizerPass());
  pm.addNestedPass<func::FuncOp>(createFuseKernels());
  pm.addNestedPass<func::FuncOp>(createHoistPadding());
  pm.addNestedPass<func::FuncOp>(createApproximateMath());
  pm.addNestedPass<func::FuncOp>(createContractArithmetic());
  // Unlike `tensor.empty`, these stay distinct under CSE.
  pm.addNestedPass<func::FuncOp>(
      bufferization::createEmptyTensorToAllocTensorPass());

  bufferization::OneShotBufferizationOptions options;
  options.bufferizeFunctionBoundaries = true;
  options.allowReturnAllocsFromLoops = true;
  options.setFunctionBoundaryTypeConversion(
      bufferization::LayoutMapOption::IdentityLayoutMap);
  pm.addPass(bufferization::createOneShotBufferizePass(options));
  addCleanUp(pm);
  pm.addNestedPass<func::FuncOp>(createSimplifyBuffers());
  addCleanUp(pm);
}

void pdop::buildCpuPipeline(OpPassManager &pm,
                            const CpuPipelineOptions &options) {
  // Checks are made from the ops as the user wrote them: later passes decompose
  // ops, and permute the dimensions that a message would name.
  pm.addNestedPass<func::FuncOp>(createReifyShapes());
  buildGraphPipeline(pm);
  if (options.backend != Backend::Linalg)
    pm.addNestedPass<func::FuncOp>(createConvertPdOpToOneDNN(
        {/*selective=*/options.backend == Backend::Auto}));
  pm.addNestedPass<func::FuncOp>(createConvertPdOpToLinalg());

  pm.addNestedPass<func::FuncOp>(createGrowInPlace());
  pm.addNestedPass<func::FuncOp>(createWinograd({options.cpu}));
  pm.addNestedPass<func::FuncOp>(createGatherPhases());
  buildKernelPipeline(pm);
  pm.addNestedPass<func::FuncOp>(createConvertOneDNNToRuntime());

  pm.addNestedPass<func::FuncOp>(createGroupKernels({options.cpu}));
  pm.addNestedPass<func::FuncOp>(createCheckBands());
  pm.addNestedPass<func::FuncOp>(createScheduleKernels({options.cpu}));
  pm.addNestedPass<func::FuncOp>(createPackWeights());
  // For `vector.print` in a `main`, while there are few functions to walk.
  pm.addNestedPass<func::FuncOp>(createConvertVectorToSCFPass());
  pm.addPass(createEmitKernels());
  pm.addPass(createOutlineBands());
  pm.addNestedPass<func::FuncOp>(createPlanMemory());

  pm.addPass(createConvertSCFToCFPass());
  pm.addPass(createConvertRtToLLVM({options.standalone, options.cpu}));
  pm.addPass(createReconcileUnrealizedCastsPass());
}
