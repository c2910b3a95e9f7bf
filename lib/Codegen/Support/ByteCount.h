//===- ByteCount.h - The size of a buffer at run time -----------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_SUPPORT_BYTECOUNT_H
#define PDOP_LIB_CODEGEN_SUPPORT_BYTECOUNT_H

#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/OpDefinition.h"

namespace mlir::pdop {

/// A boolean takes a byte.
int64_t getElementBytes(Type type);

/// The bytes that elements of `buffer`'s type take in the shape `sizes`. The
/// result is negative if that overflows, which the runtime refuses.
Value emitByteCount(ImplicitLocOpBuilder &b, Type buffer,
                    ArrayRef<OpFoldResult> sizes);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_SUPPORT_BYTECOUNT_H
