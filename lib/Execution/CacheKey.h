//===- CacheKey.h - What a compiled model depends on ------------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_CACHEKEY_H
#define PDOP_LIB_EXECUTION_CACHEKEY_H

#include "PdOp/Execution/Compiler.h"

namespace mlir::pdop {

/// A hash of all that compiling depends on, with the files as they are now.
/// Their paths do not count, since compiled code does not mention them.
llvm::Expected<std::string> computeCacheKey(const ModelFiles &files,
                                            const CompileOptions &options,
                                            const TargetCpu &cpu);

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_CACHEKEY_H
