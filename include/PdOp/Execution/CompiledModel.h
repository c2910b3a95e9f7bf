//===- CompiledModel.h - What compiling makes -------------------*- C++ -*-===//

#ifndef PDOP_EXECUTION_COMPILEDMODEL_H
#define PDOP_EXECUTION_COMPILEDMODEL_H

#include "PdOp/Runtime/ModelSignature.h"
#include "PdOp/Runtime/Session.h"
#include "PdOp/Target/TargetCpu.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::pdop {

using ObjectFiles = std::vector<std::unique_ptr<llvm::MemoryBuffer>>;

/// All that it takes to run a model. Nothing in it refers to MLIR or LLVM IR.
struct CompiledModel {
  StringRef getWeightBytes() const {
    return {reinterpret_cast<const char *>(weights.pages.get()),
            static_cast<size_t>(weights.bytes)};
  }

  pdrt::ModelSignature signature;
  TargetCpu cpu;
  /// One of these defines `entrySymbol` as a `pdrt::EntryPoint`.
  ObjectFiles objects;
  std::string entrySymbol;
  pdrt::Weights weights;
  /// Names its entry in the cache. Empty if it was compiled without one.
  std::string key;
  bool isFromCache = false;
};

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_COMPILEDMODEL_H
