//===- ModelSource.h - What is to be compiled -------------------*- C++ -*-===//

#ifndef PDOP_EXECUTION_MODELSOURCE_H
#define PDOP_EXECUTION_MODELSOURCE_H

#include "PdOp/Import/ModelFiles.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::pdop {

/// A verified module in a context of its own. Compiling it shares nothing with
/// the caller, and frees all that the passes allocate.
class PrivateModule {
public:
  PrivateModule(PrivateModule &&) = default;
  /// It would free the old context before the old module.
  PrivateModule &operator=(PrivateModule &&) = delete;

  ModuleOp get() const { return *module; }

private:
  friend class ModelSource;
  PrivateModule();

  std::unique_ptr<MLIRContext> context;
  OwningOpRef<ModuleOp> module;
};

/// A model's files or a copy of a module, not yet parsed.
class ModelSource {
public:
  explicit ModelSource(ModelFiles files) : files(std::move(files)) {}

  /// Verifies `original`, and leaves it as it is.
  static llvm::Expected<ModelSource> copy(ModuleOp original);

  /// The size of a Paddle program's weights file, or 0.
  uint64_t getWeightsFileSize() const;

  /// A hash of the program and its weights as they are now. Their paths do not
  /// count, since compiled code does not mention them.
  std::string computeDigest() const;

  llvm::Expected<PrivateModule> parse() const;

private:
  ModelSource() = default;

  ModelFiles files;
  /// Stands in for the files unless it is null.
  std::unique_ptr<llvm::MemoryBuffer> bytecode;
};

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_MODELSOURCE_H
