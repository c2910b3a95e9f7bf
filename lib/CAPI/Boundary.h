//===- Boundary.h - Entering and leaving libpdop ----------------*- C++ -*-===//

#ifndef PDOP_LIB_CAPI_BOUNDARY_H
#define PDOP_LIB_CAPI_BOUNDARY_H

#include "PdOp-c/pdop.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace mlir::pdop::capi {

/// Runs the body of a function of the C API. Its error, an exception and a
/// fatal error of LLVM all become a `pdop_error`.
pdop_error *guard(llvm::function_ref<llvm::Error()> body) noexcept;

bool isShuttingDown();
/// Fails if `isShuttingDown`.
llvm::Error checkIsOpen();

/// Fails if `pointer`, the argument called `name`, is null.
llvm::Error requireArgument(const void *pointer, const llvm::Twine &name);

} // namespace mlir::pdop::capi

#endif // PDOP_LIB_CAPI_BOUNDARY_H
