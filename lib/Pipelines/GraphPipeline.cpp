//===- GraphPipeline.cpp - From pd_op to faster pd_op ---------------------===//

#include "PdOp/Pipelines/Pipelines.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::pdop;

void pdop::buildGraphPipeline(OpPassManager &pm) {
  OpPassManager &functions = pm.nest<func::FuncOp>();
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createFoldShapes());

  // These two fold into weights. Activations stay whole for oneDNN's post-ops.
  const std::string scalesAndShifts[] = {"batch_norm", "scale"};
  DecomposeOptions decomposition;
  decomposition.only = scalesAndShifts;
  functions.addPass(createDecompose(decomposition));
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createFoldWeights());

  functions.addPass(createAutoLayout());
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createCSEPass());
  functions.addPass(createFuse());
}
