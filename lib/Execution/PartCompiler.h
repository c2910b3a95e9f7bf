//===- PartCompiler.h - Compiling parts on every core -----------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_PARTCOMPILER_H
#define PDOP_LIB_EXECUTION_PARTCOMPILER_H

#include "PdOp/Execution/CompiledModel.h"

#include <future>

namespace mlir::pdop {

/// Compiles the result of `takeParts` to an object file each. Other threads
/// start at once, and the caller joins them in `finish`.
class PartCompiler {
public:
  PartCompiler(std::vector<std::string> parts, StringRef cpu);
  ~PartCompiler();
  PartCompiler(const PartCompiler &) = delete;
  PartCompiler &operator=(const PartCompiler &) = delete;

  llvm::Expected<ObjectFiles> finish();

private:
  struct Queue;

  /// Helpers share it, since a fatal error abandons the caller's stack.
  std::shared_ptr<Queue> queue;
  std::vector<std::future<void>> helpers;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_PARTCOMPILER_H
