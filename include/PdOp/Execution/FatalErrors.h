//===- FatalErrors.h - Surviving LLVM's fatal errors ------------*- C++ -*-===//

#ifndef PDOP_EXECUTION_FATALERRORS_H
#define PDOP_EXECUTION_FATALERRORS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace mlir::pdop {

/// Runs `action`. Where LLVM would end the process, this returns an error, and
/// leaks all that `action` held: its state is not fit for destructors.
llvm::Error runRecoverably(llvm::function_ref<llvm::Error()> action);

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_FATALERRORS_H
