//===- GraphPipeline.cpp - From pd_op to faster pd_op ---------------------===//

#include "PdOp/Evaluation/Passes.h"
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

  // The first two fold into weights, and the others hold products to fuse.
  // Activations stay whole for oneDNN's post-ops.
  const std::string early[] = {"batch_norm", "scale", "deformable_conv", "rnn"};
  DecomposeOptions decomposition;
  decomposition.only = early;
  functions.addPass(createDecompose(decomposition));
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createFoldConstants());
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createMergePointwise());
  functions.addPass(createFoldWeights());

  functions.addPass(createAutoLayout());
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createHoistInvariants());
  functions.addPass(createCSEPass());
  functions.addPass(createFuse());
}
