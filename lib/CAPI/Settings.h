//===- Settings.h - Options, the environment and defaults -------*- C++ -*-===//

#ifndef PDOP_LIB_CAPI_SETTINGS_H
#define PDOP_LIB_CAPI_SETTINGS_H

#include "PdOp-c/pdop.h"
#include "PdOp/Execution/Compiler.h"

namespace mlir::pdop::capi {

/// Compiles `files` as `options` say, and reports its stages there.
llvm::Expected<CompiledModel> compileFiles(ModelFiles files,
                                           const pdop_options &options);

} // namespace mlir::pdop::capi

#endif // PDOP_LIB_CAPI_SETTINGS_H
