//===- Recovery.h - The compiler's errors in the C API ----------*- C++ -*-===//

#ifndef PDOP_LIB_CAPI_RECOVERY_H
#define PDOP_LIB_CAPI_RECOVERY_H

#include "PdOp-c/pdop.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace mlir::pdop::capi {

/// Runs the body of a function that compiles. Its error, an exception and a
/// fatal error of LLVM all become a `pdop_error`.
pdop_error *guardCompiler(llvm::function_ref<llvm::Error()> body) noexcept;

} // namespace mlir::pdop::capi

#endif // PDOP_LIB_CAPI_RECOVERY_H
