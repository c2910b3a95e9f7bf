//===- Settings.h - Options, the environment and defaults -------*- C++ -*-===//

#ifndef PDOP_LIB_CAPI_SETTINGS_H
#define PDOP_LIB_CAPI_SETTINGS_H

#include "PdOp-c/pdop.h"
#include "PdOp/Execution/Compiler.h"

namespace mlir::pdop::capi {

/// A `pdop_limits`, checked and with its defaults filled in.
struct Limits {
  int threads;
  int64_t memory;
  double seconds;
};

llvm::Expected<Limits> resolveLimits(const pdop_limits &limits);
llvm::Expected<CompileOptions> resolveOptions(const pdop_options &options);
llvm::Expected<std::optional<CompileCache>>
resolveCache(const pdop_options &options);

} // namespace mlir::pdop::capi

#endif // PDOP_LIB_CAPI_SETTINGS_H
