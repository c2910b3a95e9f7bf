//===- GraphPipelines.cpp - The pipelines that start from pd_op -----------===//

#include "PdOp/Conversion/PdOpToLinalg/Passes.h"
#include "PdOp/Evaluation/Passes.h"
#include "PdOp/Pipelines/Pipelines.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::pdop;

/// What suits any back end.
static void addFolding(OpPassManager &functions) {
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createFoldShapes());
  DecomposeOptions decomposition;
  decomposition.early = true;
  functions.addPass(createDecompose(decomposition));
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createFoldConstants());
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createMergePointwise());
  functions.addPass(createFoldWeights());
}

void pdop::buildGraphPipeline(OpPassManager &pm) {
  OpPassManager &functions = pm.nest<func::FuncOp>();
  addFolding(functions);
  functions.addPass(createAutoLayout());
  functions.addPass(createCanonicalizerPass());
  functions.addPass(createHoistInvariants());
  functions.addPass(createCSEPass());
}

void pdop::buildLinalgPipeline(OpPassManager &pm) {
  OpPassManager &functions = pm.nest<func::FuncOp>();
  functions.addPass(createAssertShapes());
  addFolding(functions);
  functions.addPass(createConvertPdOpToLinalg());
  functions.addPass(createCSEPass());
}
