//===- Complex.h - Complex tensors as pairs of real ones --------*- C++ -*-===//
//
// The dialect has no complex type. While a model is imported, a complex tensor
// is a cast of its real and imaginary parts, and each op that reads one is
// rewritten to read those.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_IMPORT_COMPLEX_H
#define PDOP_LIB_IMPORT_COMPLEX_H

#include "Drafts.h"

namespace mlir::pdop {

/// Whether `name` is an op of Paddle's that only makes complex tensors or takes
/// them apart, and so is not in the dialect.
bool isComplexAccessor(StringRef name);

/// Whether the op has a complex operand or result.
bool involvesComplex(StringRef name, ArrayRef<SmallVector<Value>> operands,
                     const NamedAttrList &attributes);

/// Creates an op whose results may have the element types `elements`. Returns
/// nothing after an error, and from then on.
using RealOpCreator = function_ref<SmallVector<Value>(
    StringRef name, ArrayRef<SmallVector<Value>> operands,
    NamedAttrList attributes, ArrayRef<Type> elements)>;

/// Computes an op that `involvesComplex` from real ops. Returns its `results`
/// values, or nothing after an error.
SmallVector<Value> splitComplexOp(OpBuilder &builder, Location loc,
                                  StringRef name,
                                  ArrayRef<SmallVector<Value>> operands,
                                  const NamedAttrList &attributes,
                                  size_t results, RealOpCreator create);

/// Erases the casts that stand for complex tensors. One that is still used is
/// an error.
LogicalResult eraseComplexTensors(Operation *function);

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_COMPLEX_H
