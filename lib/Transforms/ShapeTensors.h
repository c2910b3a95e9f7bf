//===- ShapeTensors.h - Integer tensors from expressions --------*- C++ -*-===//

#ifndef PDOP_LIB_TRANSFORMS_SHAPETENSORS_H
#define PDOP_LIB_TRANSFORMS_SHAPETENSORS_H

#include "PdOp/Analysis/SizeEmitter.h"

namespace mlir::pdop {

/// Replaces the uses of `tensor`, an op's result, with a constant or with
/// `tensor.from_elements` of its `contents`.
void replaceWithContents(Value tensor, ArrayRef<DimExpr> contents,
                         SizeEmitter &sizes);

} // namespace mlir::pdop

#endif // PDOP_LIB_TRANSFORMS_SHAPETENSORS_H
