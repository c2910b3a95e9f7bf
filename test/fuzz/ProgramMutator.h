//===- ProgramMutator.h - Changing a program's JSON -------------*- C++ -*-===//

#ifndef PDOP_TEST_FUZZ_PROGRAMMUTATOR_H
#define PDOP_TEST_FUZZ_PROGRAMMUTATOR_H

#include "mlir/IR/MLIRContext.h"

#include <optional>
#include <string>

namespace mlir::pdop {

/// Changes a few values of `program`, and keeps it valid JSON. Parts may come
/// from `donor`, and names of ops from `context`. Fails if either text is not
/// JSON.
std::optional<std::string> mutateProgram(StringRef program, StringRef donor,
                                         MLIRContext &context, unsigned seed);

} // namespace mlir::pdop

#endif // PDOP_TEST_FUZZ_PROGRAMMUTATOR_H
