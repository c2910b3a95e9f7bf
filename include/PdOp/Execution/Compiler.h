//===- Compiler.h - From a model to object files ----------------*- C++ -*-===//

#ifndef PDOP_EXECUTION_COMPILER_H
#define PDOP_EXECUTION_COMPILER_H

#include "PdOp/Execution/CompileCache.h"
#include "PdOp/Execution/CompiledModel.h"
#include "PdOp/Execution/InputFacts.h"
#include "PdOp/Execution/ModelSource.h"
#include "PdOp/Pipelines/Pipelines.h"

#include <atomic>

namespace mlir::pdop {

/// All that shapes the compiled code, beside the model and the compiler.
struct CompileOptions {
  Backend backend = Backend::Auto;
  /// See `TargetCpu::get`.
  std::string cpu = "host";
  InputFacts dims;
};

/// How far a compilation is. Another thread may watch it.
struct CompileProgress {
  enum class Stage : uint8_t { Reading, Optimizing, Emitting, Storing };

  std::atomic<Stage> stage = Stage::Reading;
};

/// Compiles the model's entry: `@model`, or else its only public function, not
/// counting a `@main` beside it. With a `cache`, looks there first, and keeps
/// the result there.
llvm::Expected<CompiledModel>
compileModel(ModelSource source, const CompileOptions &options,
             const std::optional<CompileCache> &cache,
             CompileProgress &progress);

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_COMPILER_H
