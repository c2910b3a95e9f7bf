//===- ShapeTensors.h - Integer tensors from expressions --------*- C++ -*-===//

#ifndef PDOP_LIB_TRANSFORMS_SHAPETENSORS_H
#define PDOP_LIB_TRANSFORMS_SHAPETENSORS_H

#include "PdOp/Dims/SizeEmitter.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace mlir::pdop {

/// Whether `expr` needs nothing but the arguments' extents, in arithmetic that
/// the analysis can read back. A scaled extent is computed in floating point.
bool followsFromArguments(const DimExpr &expr, const ShapeTable &shapes);

/// Builds a constant, or `tensor.from_elements` of size arithmetic.
Value buildContents(ImplicitLocOpBuilder &builder, RankedTensorType type,
                    ArrayRef<DimExpr> contents, SizeEmitter &sizes);

/// Replaces the uses of `tensor`, an op's result, with a constant or with
/// `tensor.from_elements` of its `contents`.
void replaceWithContents(Value tensor, ArrayRef<DimExpr> contents,
                         SizeEmitter &sizes);

} // namespace mlir::pdop

#endif // PDOP_LIB_TRANSFORMS_SHAPETENSORS_H
