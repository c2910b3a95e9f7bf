//===- PrivateModule.h - A module in a context of its own -------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_PRIVATEMODULE_H
#define PDOP_LIB_EXECUTION_PRIVATEMODULE_H

#include "PdOp/Import/ModelFiles.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::pdop {

/// Compiling this module shares nothing with other threads, and frees all that
/// the passes allocate.
class PrivateModule {
public:
  static llvm::Expected<PrivateModule> load(const ModelFiles &files);
  /// Reads bytecode that this process wrote, and does not verify it.
  static llvm::Expected<PrivateModule> readTrusted(StringRef bytecode);

  PrivateModule(PrivateModule &&) = default;
  /// It would free the old context before the old module.
  PrivateModule &operator=(PrivateModule &&) = delete;

  ModuleOp get() const { return *module; }

private:
  PrivateModule();

  std::unique_ptr<MLIRContext> context;
  OwningOpRef<ModuleOp> module;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_PRIVATEMODULE_H
