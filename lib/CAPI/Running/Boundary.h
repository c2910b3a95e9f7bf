//===- Boundary.h - Entering and leaving the C API --------------*- C++ -*-===//
//
// This folder is the half of the C API that a model's library has too, so it
// uses nothing of LLVM.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_CAPI_RUNNING_BOUNDARY_H
#define PDOP_LIB_CAPI_RUNNING_BOUNDARY_H

#include "PdOp-c/pdop.h"

#include <stdexcept>
#include <string>

namespace pdrt::capi {

/// Counts the calling thread as inside the library while it lives.
struct Visit {
  Visit();
  Visit(const Visit &) = delete;
  Visit &operator=(const Visit &) = delete;
  ~Visit();
};

/// The exception's text must be printable.
pdop_error *makeError(const std::exception &cause) noexcept;

bool isShuttingDown();
/// Throws if `isShuttingDown`.
void checkIsOpen();

/// Runs the body of a function of the C API, which throws if it fails.
template <typename Body>
pdop_error *guard(Body body) noexcept {
  Visit visit;
  try {
    checkIsOpen();
    body();
    return nullptr;
  } catch (const std::exception &cause) {
    return makeError(cause);
  }
}

/// Throws if `pointer`, the argument called `name`, is null.
void requireArgument(const void *pointer, const std::string &name);

template <typename Options>
Options orDefaults(const Options *options) {
  return options ? *options : Options{};
}

} // namespace pdrt::capi

#endif // PDOP_LIB_CAPI_RUNNING_BOUNDARY_H
