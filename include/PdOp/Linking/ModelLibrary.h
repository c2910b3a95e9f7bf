//===- ModelLibrary.h - A compiled model as a shared library ----*- C++ -*-===//

#ifndef PDOP_LINKING_MODELLIBRARY_H
#define PDOP_LINKING_MODELLIBRARY_H

#include "PdOp/Execution/CompiledModel.h"

namespace mlir::pdop {

/// Finds what would plainly keep a library from being written at `path`, so
/// that a long compilation is not in vain.
llvm::Error checkLibraryPath(StringRef path);

/// Links `model`, which must not call oneDNN, with the runtime for its
/// architecture from the folder `runtimes`. The file at `path` is replaced in
/// one step, or not at all. Only one thread may link at a time.
llvm::Error writeLibrary(const CompiledModel &model, StringRef runtimes,
                         StringRef path);

} // namespace mlir::pdop

#endif // PDOP_LINKING_MODELLIBRARY_H
