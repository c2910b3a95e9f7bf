//===- Contraction.h - Lowering sums of products ----------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_CONTRACTION_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_CONTRACTION_H

#include "../Lowering.h"

namespace mlir::pdop {

/// Builds the sums of a convolution or matrix product. They are taken in the
/// compute type, and given in the op's own.
class Contraction {
public:
  Contraction(LinearOpInterface op, Lowering &lowering)
      : op(op), lowering(lowering),
        type(getElementTypeOrSelf(op->getResult(0))),
        wide(getComputeType(type)) {}

  template <typename NamedOp>
  Value buildNamed(ArrayRef<DimExpr> shape, Value input, Value weights,
                   ArrayRef<NamedAttribute> attributes = {}) {
    return finish(lowering.accumulate<NamedOp>(shape, wide, getZero(wide),
                                               {input, weights}, attributes));
  }

  /// Has a loop for each dimension of the result, then one for each `reduced`.
  Value buildGeneric(ArrayRef<DimExpr> reduced, const Lowering::Access &input,
                     const Lowering::Access &weights);

private:
  Value finish(Value sums);

  LinearOpInterface op;
  Lowering &lowering;
  Type type;
  Type wide;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_CONTRACTION_H
