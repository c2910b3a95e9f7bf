//===- Pipelines.h - The named pipelines ------------------------*- C++ -*-===//

#ifndef PDOP_PIPELINES_PIPELINES_H
#define PDOP_PIPELINES_PIPELINES_H

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassOptions.h"

namespace mlir::pdop {

enum class Backend : uint8_t { Auto, Linalg, OneDNN };

enum class Precision : uint8_t { F32, Fast };

/// What the code generator's stages depend on.
struct CodegenSettings {
  std::string cpu;
  Precision precision;
};

template <typename Options>
struct TargetOptions : PassPipelineOptions<Options> {
  CodegenSettings getSettings() const { return {cpu, precision}; }

  mlir::detail::PassOptions::Option<std::string> cpu{
      *this, "cpu", llvm::cl::desc("LLVM's name for the target CPU"),
      llvm::cl::init("host")};
  mlir::detail::PassOptions::Option<Precision> precision{
      *this, "precision", llvm::cl::desc("How sums of products are computed"),
      llvm::cl::init(Precision::F32),
      llvm::cl::values(
          clEnumValN(Precision::F32, "f32", "In the model's own precision"),
          clEnumValN(Precision::Fast, "fast",
                     "With 16-bit integers, where that is faster"))};
};

struct StageOptions : TargetOptions<StageOptions> {};

struct CpuPipelineOptions : TargetOptions<CpuPipelineOptions> {
  Option<Backend> backend{
      *this, "backend", llvm::cl::desc("What computes the heavy ops"),
      llvm::cl::init(Backend::Auto),
      llvm::cl::values(
          clEnumValN(Backend::Auto, "auto", "The fastest mix"),
          clEnumValN(Backend::Linalg, "linalg", "Generated code only"),
          clEnumValN(Backend::OneDNN, "onednn", "oneDNN wherever it can"))};
  Option<bool> standalone{
      *this, "standalone",
      llvm::cl::desc("Embed the weights and keep function signatures, for "
                     "mlir-cpu-runner; implied by a `main` without arguments "
                     "or results"),
      llvm::cl::init(false)};
};

/// Optimises a module of `pd_op` functions without leaving the dialect.
/// Afterwards convolutions are NHWC, and a bias comes first in their epilogues.
/// Activations are still whole.
void buildGraphPipeline(OpPassManager &pm);

/// The same, but also gives convolutions and matrix products the element types
/// that generated code for `cpu` is fastest on.
void buildGraphPipelineForCpu(OpPassManager &pm, const std::string &cpu);

/// Takes a module of `pd_op` functions to upstream's dialects alone.
void buildLinalgPipeline(OpPassManager &pm);

/// A step of the code generator. It is known as `--pd-NAME-pipeline`.
struct CodegenStage {
  /// Adds the passes, and then the check of what they promise.
  void build(OpPassManager &pm, const CodegenSettings &settings) const;

  StringLiteral name;
  StringLiteral summary;
  void (*addPasses)(OpPassManager &, const CodegenSettings &);
};

/// In the order in which they run.
ArrayRef<CodegenStage> getCodegenStages();

/// Takes a module of `pd_op` functions to what `--convert-rt-to-llvm` accepts.
void buildRuntimePipeline(OpPassManager &pm, const CpuPipelineOptions &options);

/// Lowers a module of `pd_op` functions to the LLVM dialect. Unless standalone,
/// each public function becomes a `pdrt::EntryPoint` of the same name, and the
/// weights move to the module attribute `rt::kWeightsAttrName`.
void buildCpuPipeline(OpPassManager &pm, const CpuPipelineOptions &options);

/// Adds PdOp's dialects, and the upstream dialects and interface models that
/// its passes need.
void registerDialects(DialectRegistry &registry);

/// Makes PdOp's passes and pipelines known by name.
void registerPasses();

} // namespace mlir::pdop

#endif // PDOP_PIPELINES_PIPELINES_H
