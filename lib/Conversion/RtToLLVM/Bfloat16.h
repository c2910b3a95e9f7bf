//===- Bfloat16.h - bfloat16 as integers ------------------------*- C++ -*-===//
//
// LLVM 19 aborts on some vectors of `bfloat` if the CPU has instructions for
// them, and otherwise calls a library to round each element. The number is the
// upper half of an `f32`, so integer instructions serve on every CPU.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_CONVERSION_RTTOLLVM_BFLOAT16_H
#define PDOP_LIB_CONVERSION_RTTOLLVM_BFLOAT16_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::pdop {

/// Replaces `bf16` with `i16` throughout a module of the LLVM dialect.
void storeBfloat16AsIntegers(ModuleOp module);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_RTTOLLVM_BFLOAT16_H
