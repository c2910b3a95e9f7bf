//===- Types.h - Paddle's types as builtin types ----------------*- C++ -*-===//
//
// A function that reads JSON returns a null type where it rejects the value.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_IMPORT_TYPES_H
#define PDOP_LIB_IMPORT_TYPES_H

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::pdop {

class JsonValue;

/// Reads a tagged element type, such as `0.t_f32`.
Type readElementType(JsonValue json, MLIRContext *context);

/// Reads the name of an element type, such as `float32`.
Type readElementTypeName(JsonValue json, MLIRContext *context);

/// Reads a tagged tensor type. Its size in bytes fits in 64 bits.
RankedTensorType readTensorType(JsonValue json, MLIRContext *context);

/// Also reads a tensor array's type, as that of its items stacked.
RankedTensorType readValueType(JsonValue json, MLIRContext *context);

/// Returns the element type that a weights file means by `code`, or null.
Type getElementTypeForCode(uint64_t code, MLIRContext *context);
/// Likewise, for an input or a parameter, which cannot be complex.
Type getStoredTypeForCode(uint64_t code, MLIRContext *context);

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_TYPES_H
