//===- ModuleParts.h - Dividing a module among threads ----------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_MODULEPARTS_H
#define PDOP_LIB_EXECUTION_MODULEPARTS_H

#include "mlir/IR/BuiltinOps.h"

#include <string>
#include <vector>

namespace mlir::pdop {

/// Moves the functions that `lowerRuntimeOps` leaves to modules that can be
/// compiled apart. A context belongs to one thread, so these are returned as
/// bytecode. The largest functions come first, and the parts are the same for
/// any number of cores.
FailureOr<std::vector<std::string>> takeParts(ModuleOp module);

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_MODULEPARTS_H
