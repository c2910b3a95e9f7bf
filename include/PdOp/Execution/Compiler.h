//===- Compiler.h - From a model to object files ----------------*- C++ -*-===//

#ifndef PDOP_EXECUTION_COMPILER_H
#define PDOP_EXECUTION_COMPILER_H

#include "PdOp/Execution/CompileCache.h"
#include "PdOp/Execution/CompiledModel.h"
#include "PdOp/Execution/InputFacts.h"
#include "PdOp/Import/ModelFiles.h"
#include "PdOp/Pipelines/Pipelines.h"

namespace mlir::pdop {

/// All that shapes the compiled code, beside the model and the compiler.
struct CompileOptions {
  Backend backend = Backend::Auto;
  /// See `TargetCpu::get`.
  std::string cpu = "host";
  InputFacts dims;
  Precision precision = Precision::F32;
};

enum class CompileStage : uint8_t { Reading, Optimizing, Emitting, Storing };

/// Is told of each stage as it begins. It may throw, to end the compilation.
using StageObserver = function_ref<void(CompileStage)>;

/// Compiles the model's entry: `@model`, or else its only public function, not
/// counting a `@main` beside it. With a `cache`, looks there first, and keeps
/// the result there.
llvm::Expected<CompiledModel>
compileModel(const ModelFiles &files, const CompileOptions &options,
             const std::optional<CompileCache> &cache, StageObserver begin);

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_COMPILER_H
