//===- Compiler.h - From a module to an object file -------------*- C++ -*-===//

#ifndef PDOP_EXECUTION_COMPILER_H
#define PDOP_EXECUTION_COMPILER_H

#include "PdOp/Execution/CompiledModel.h"
#include "PdOp/Execution/InputFacts.h"
#include "PdOp/Pipelines/Pipelines.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::pdop {

/// A verified module in a context of its own. Compiling it shares nothing with
/// the caller, and frees all that the passes allocate.
class PrivateModule {
public:
  /// Takes any path that `loadModel` does.
  static llvm::Expected<PrivateModule> load(StringRef path);

  /// Leaves `original` as it is.
  static llvm::Expected<PrivateModule> copy(ModuleOp original);

  PrivateModule(PrivateModule &&) = default;
  /// It would free the old context before the old module.
  PrivateModule &operator=(PrivateModule &&) = delete;

  ModuleOp get() const { return *module; }

private:
  PrivateModule();

  std::unique_ptr<MLIRContext> context;
  OwningOpRef<ModuleOp> module;
};

struct CompileOptions {
  Backend backend = Backend::Auto;
  /// See `TargetCpu::get`.
  std::string cpu = "host";
  InputFacts dims;
};

/// Compiles the module's entry: `@model`, or else its only public function, not
/// counting a `@main` beside it.
llvm::Expected<CompiledModel> compileModel(PrivateModule source,
                                           const CompileOptions &options);

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_COMPILER_H
