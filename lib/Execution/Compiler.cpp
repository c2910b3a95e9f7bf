//===- Compiler.cpp - From a model to object files ------------------------===//

#include "PdOp/Execution/Compiler.h"

#include "CacheKey.h"
#include "DeadWeights.h"
#include "Entry.h"
#include "ModuleParts.h"
#include "PartCompiler.h"
#include "PrivateModule.h"
#include "WeightBuffers.h"

#include "PdOp/Conversion/RtToLLVM/RtToLLVM.h"
#include "PdOp/Import/ErrorCollector.h"
#include "PdOp/Import/Import.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace mlir;
using namespace mlir::pdop;

static LogicalResult lowerToRuntimeCalls(ModuleOp module,
                                         const CompileOptions &options) {
  CpuPipelineOptions pipelineOptions;
  pipelineOptions.backend = options.backend;
  pipelineOptions.cpu = options.cpu;
  pipelineOptions.precision = options.precision;
  PassManager passes(module.getContext());
  // The input is verified already, and the tests verify each pass's output.
  passes.enableVerifier(llvm::sys::Process::GetEnv("PDOP_VERIFY_PASSES") ==
                        "1");
  passes.addInstrumentation(createDeadWeightCollector(module));
  buildRuntimePipeline(passes, pipelineOptions);
  if (failed(passes.run(module)))
    return failure();
  return lowerRuntimeOps(module, options.cpu, /*standalone=*/false);
}

/// Fills in the signature and the weights, and starts to compile the code.
/// `source` is taken by value so that it is freed in the meantime.
static llvm::Expected<std::unique_ptr<PartCompiler>>
startCompiling(PrivateModule source, const CompileOptions &options,
               CompiledModel &model) {
  ModuleOp module = source.get();
  ErrorCollector errors(module.getContext());

  FailureOr<func::FuncOp> entry = isolateEntry(module);
  if (failed(entry) || failed(checkResources(module)) ||
      failed(stateInputFacts(module, options.dims)))
    return errors.takeError();
  FailureOr<pdrt::ModelSignature> signature = readSignature(*entry);
  if (failed(signature) || failed(lowerToRuntimeCalls(module, options)))
    return errors.takeError();
  FailureOr<std::vector<std::string>> parts = takeParts(module);
  if (failed(parts))
    return errors.takeError();
  auto compiler =
      std::make_unique<PartCompiler>(std::move(*parts), options.cpu);
  FailureOr<pdrt::Weights> weights = takeWeights(module);
  if (failed(weights))
    return errors.takeError();

  model.signature = std::move(*signature);
  model.entrySymbol = kModelFunctionName;
  model.weights = std::move(*weights);
  return compiler;
}

static llvm::Error compileModule(PrivateModule source,
                                 const CompileOptions &options,
                                 StageObserver begin, CompiledModel &model) {
  begin(CompileStage::Optimizing);
  auto compiler = startCompiling(std::move(source), options, model);
  if (!compiler)
    return compiler.takeError();
  begin(CompileStage::Emitting);
  return (*compiler)->finish().moveInto(model.objects);
}

/// Hashing weights that the cache cannot hold would only delay their refusal.
static bool couldHold(const CompileCache &cache, const ModelFiles &files) {
  uint64_t bytes = 0;
  return !files.weights || files.weights->contents ||
         llvm::sys::fs::file_size(files.weights->path, bytes) ||
         cache.canHold(bytes);
}

llvm::Expected<CompiledModel>
pdop::compileModel(const ModelFiles &files, const CompileOptions &options,
                   const std::optional<CompileCache> &cache,
                   StageObserver begin) {
  CompiledModel model;
  begin(CompileStage::Reading);
  if (llvm::Error error = TargetCpu::get(options.cpu).moveInto(model.cpu))
    return error;
  bool usesCache = cache && couldHold(*cache, files);
  if (usesCache) {
    if (llvm::Error error =
            computeCacheKey(files, options, model.cpu).moveInto(model.key))
      return error;
    if (std::optional<CompiledModel> found = cache->find(model.key))
      return std::move(*found);
  }

  // Compiling takes several times the memory that running does.
  auto returnMemory = llvm::make_scope_exit(pdrt::returnFreedMemory);
  llvm::Expected<PrivateModule> module = PrivateModule::load(files);
  if (!module)
    return module.takeError();
  // A file may have been replaced between hashing and parsing it.
  bool isKeyCurrent =
      usesCache && model.key == llvm::expectedToOptional(
                                    computeCacheKey(files, options, model.cpu));

  if (llvm::Error error =
          compileModule(std::move(*module), options, begin, model))
    return error;
  if (isKeyCurrent) {
    begin(CompileStage::Storing);
    cache->store(model);
  }
  return model;
}
