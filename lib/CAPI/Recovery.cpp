//===- Recovery.cpp - The compiler's errors in the C API ------------------===//

#include "Recovery.h"

#include "Running/Boundary.h"

#include "PdOp/Dialect/PdOp/Printable.h"
#include "PdOp/Execution/FatalErrors.h"

#include <cassert>

using namespace mlir;

/// Takes the place of libc's function within libpdop, so that a failed
/// assertion is recovered from like any other fatal error.
void __assert_fail(const char *assertion, const char *file, unsigned line,
                   const char * /*function*/) noexcept {
  llvm::report_fatal_error(llvm::Twine(file) + ":" + llvm::Twine(line) +
                           ": assertion failed: " + assertion);
}

pdop_error *
pdop::capi::guardCompiler(llvm::function_ref<llvm::Error()> body) noexcept {
  return pdrt::capi::guard([&] {
    if (llvm::Error error = runRecoverably(body))
      throw std::runtime_error(makeLinesPrintable(toString(std::move(error))));
  });
}
