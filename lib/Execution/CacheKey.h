//===- CacheKey.h - What a compiled model depends on ------------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_CACHEKEY_H
#define PDOP_LIB_EXECUTION_CACHEKEY_H

#include "PdOp/Execution/Compiler.h"

namespace mlir::pdop {

/// A hash, in hexadecimal, of the program, its weights, the options, this build
/// and the CPU.
std::string computeCacheKey(const ModelSource &source,
                            const CompileOptions &options,
                            const TargetCpu &cpu);

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_CACHEKEY_H
