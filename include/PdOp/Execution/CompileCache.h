//===- CompileCache.h - Compiled models on disk -----------------*- C++ -*-===//

#ifndef PDOP_EXECUTION_COMPILECACHE_H
#define PDOP_EXECUTION_COMPILECACHE_H

#include "PdOp/Execution/CompiledModel.h"

#include <optional>

namespace mlir::pdop {

/// A folder of model images that any number of processes may share. It only
/// saves time, so nothing that is wrong with it is an error.
class CompileCache {
public:
  CompileCache(std::string folder, uint64_t byteLimit)
      : folder(std::move(folder)), byteLimit(byteLimit) {}

  bool canHold(uint64_t bytes) const { return bytes <= byteLimit; }

  /// Passes over an entry that is damaged, or was made for another key, by
  /// another build or by another user.
  std::optional<CompiledModel> find(StringRef key) const;

  /// Writes an entry for `model.key` atomically, and removes the least recently
  /// used ones that exceed the limit.
  void store(const CompiledModel &model) const;

private:
  std::string getEntryPath(StringRef key) const;
  void shrinkTo(uint64_t bytes) const;

  std::string folder;
  uint64_t byteLimit;
};

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_COMPILECACHE_H
