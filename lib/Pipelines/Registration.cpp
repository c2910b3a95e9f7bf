//===- Registration.cpp - Making PdOp known to MLIR -----------------------===//

#include "PdOp/Codegen/Passes.h"
#include "PdOp/Conversion/OneDNNToRuntime/Passes.h"
#include "PdOp/Conversion/PdOpToLinalg/Passes.h"
#include "PdOp/Conversion/PdOpToOneDNN/Passes.h"
#include "PdOp/Conversion/RtToLLVM/Passes.h"
#include "PdOp/Dialect/Kernel/Kernel.h"
#include "PdOp/Dialect/OneDNN/BufferizableOpInterfaceImpl.h"
#include "PdOp/Dialect/OneDNN/OneDNN.h"
#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Evaluation/Passes.h"
#include "PdOp/Pipelines/Pipelines.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/FuncBufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/IR/TensorInferTypeOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/Transforms/SubsetInsertionOpInterfaceImpl.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::pdop;

void pdop::registerDialects(DialectRegistry &registry) {
  registry.insert<PdOpDialect, kernel::KernelDialect, onednn::OneDNNDialect,
                  rt::RtDialect, affine::AffineDialect, arith::ArithDialect,
                  bufferization::BufferizationDialect, cf::ControlFlowDialect,
                  func::FuncDialect, linalg::LinalgDialect, math::MathDialect,
                  memref::MemRefDialect, scf::SCFDialect, shape::ShapeDialect,
                  tensor::TensorDialect, vector::VectorDialect>();
  arith::registerBufferizableOpInterfaceExternalModels(registry);
  bufferization::func_ext::registerBufferizableOpInterfaceExternalModels(
      registry);
  func::registerInlinerExtension(registry);
  kernel::registerBufferizableOpInterfaceExternalModels(registry);
  onednn::registerBufferizableOpInterfaceExternalModels(registry);
  rt::registerBufferizableOpInterfaceExternalModels(registry);
  scf::registerBufferizableOpInterfaceExternalModels(registry);
  tensor::registerBufferizableOpInterfaceExternalModels(registry);
  tensor::registerInferTypeOpInterfaceExternalModels(registry);
  tensor::registerSubsetOpInterfaceExternalModels(registry);
}

void pdop::registerPasses() {
  registerCodegenPasses();
  registerEvaluationPasses();
  registerOneDNNToRuntimePasses();
  registerPdOpToLinalgPasses();
  registerPdOpToOneDNNPasses();
  registerPdOpTransformsPasses();
  registerRtToLLVMPasses();
  PassPipelineRegistration<>("pd-graph-pipeline",
                             "Fold shapes and weights, and choose layouts",
                             buildGraphPipeline);
  PassPipelineRegistration<>("pd-linalg-pipeline",
                             "Take pd_op to upstream's dialects alone",
                             buildLinalgPipeline);
  for (const CodegenStage &stage : getCodegenStages())
    PassPipelineRegistration<StageOptions>(
        ("pd-" + stage.name + "-pipeline").str(), stage.summary,
        [stage](OpPassManager &pm, const StageOptions &options) {
          stage.build(pm, options.getSettings());
        });
  PassPipelineRegistration<CpuPipelineOptions>(
      "pd-cpu-pipeline", "Compile pd_op to the LLVM dialect", buildCpuPipeline);
}
