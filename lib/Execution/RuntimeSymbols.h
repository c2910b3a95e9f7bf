//===- RuntimeSymbols.h - What compiled code may link to --------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_RUNTIMESYMBOLS_H
#define PDOP_LIB_EXECUTION_RUNTIMESYMBOLS_H

#include "llvm/ADT/StringRef.h"

namespace mlir::pdop {

/// Returns the address of a function of the runtime, of the compiler's support
/// library or of the C library, or else null.
void *findRuntimeSymbol(llvm::StringRef name);

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_RUNTIMESYMBOLS_H
