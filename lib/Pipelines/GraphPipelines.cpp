//===- GraphPipelines.cpp - The pipelines that start from pd_op -----------===//

#include "PdOp/Conversion/PdOpToLinalg/Passes.h"
#include "PdOp/Evaluation/Passes.h"
#include "PdOp/Pipelines/Pipelines.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::pdop;

/// What suits any back end, and with a `cpu` what suits generated code.
static void addFolding(OpPassManager &functions,
                       const std::optional<std::string> &cpu = std::nullopt) {
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createFoldShapes());
  DecomposeOptions decomposition;
  decomposition.early = true;
  functions.addPass(createDecompose(decomposition));
  if (cpu)
    functions.addPass(createDequantizeSums({*cpu}));
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createFoldConstants());
  if (cpu)
    functions.addPass(createWidenHalves());
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createMergePointwise());
  functions.addPass(createFoldWeights());
}

static void addGraphPasses(OpPassManager &pm,
                           const std::optional<std::string> &cpu) {
  OpPassManager &functions = pm.nest<func::FuncOp>();
  if (cpu)
    functions.addPass(createLiftTransposes());
  addFolding(functions, cpu);
  if (cpu)
    functions.addPass(createEnlargeLate());
  functions.addPass(createAutoLayout());
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createHoistInvariants());
  functions.addPass(createCSEPass());
}

void pdop::buildGraphPipeline(OpPassManager &pm) {
  addGraphPasses(pm, std::nullopt);
}

void pdop::buildGraphPipelineForCpu(OpPassManager &pm, const std::string &cpu) {
  addGraphPasses(pm, cpu);
}

void pdop::buildLinalgPipeline(OpPassManager &pm) {
  OpPassManager &functions = pm.nest<func::FuncOp>();
  functions.addPass(createAssertShapes());
  addFolding(functions);
  functions.addPass(createConvertPdOpToLinalg());
  functions.addPass(createCSEPass());
}
