//===- Model.h - A model that is ready to run -------------------*- C++ -*-===//

#ifndef PDOP_EXECUTION_MODEL_H
#define PDOP_EXECUTION_MODEL_H

#include "PdOp/Execution/CompiledModel.h"

namespace mlir::pdop {

/// Immutable: any number of threads may call `run` at once.
class Model {
public:
  /// See `pdrt::Session` for `threads` and `memoryLimit`.
  static llvm::Expected<std::unique_ptr<Model>>
  load(CompiledModel compiled, int threads, int64_t memoryLimit);

  const CompiledModel &getCompiled() const { return compiled; }
  const Signature &getSignature() const { return compiled.signature; }
  const pdrt::Session &getSession() const { return session; }

  /// Checks the shapes of the inputs; their number and element types are the
  /// caller's to get right. A result that is returned holds no error.
  llvm::Expected<pdrt::RunResult> run(const std::vector<pdrt::Input> &inputs,
                                      const pdrt::RunOptions &options) const;

private:
  Model(CompiledModel compiled, std::shared_ptr<const pdrt::EntryPoint> entry,
        int threads, int64_t memoryLimit);

  CompiledModel compiled;
  /// Keeps the code mapped. It outlives the session, whose caches point into
  /// it.
  std::shared_ptr<const pdrt::EntryPoint> entry;
  pdrt::Session session;
};

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_MODEL_H
