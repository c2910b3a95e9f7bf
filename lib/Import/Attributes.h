//===- Attributes.h - Paddle's attributes as builtin ones -------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_ATTRIBUTES_H
#define PDOP_LIB_IMPORT_ATTRIBUTES_H

#include "mlir/IR/OperationSupport.h"

namespace mlir::pdop {

class JsonValue;

/// Notes that Paddle may leave on any op, for training, placement or debugging.
bool isInertAttribute(StringRef name);

/// Reads those of the attributes of `op` that bear on its results, and rejects
/// any that the op `name` does not declare.
NamedAttrList readAttributes(JsonValue op, RegisteredOperationName name);

/// Returns the payload of one attribute of `op`, if it has that attribute.
std::optional<JsonValue> findAttributePayload(JsonValue op, StringRef name);

/// Returns the payload of an attribute that `op` must have.
JsonValue getAttributePayload(JsonValue op, StringRef name);

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_ATTRIBUTES_H
