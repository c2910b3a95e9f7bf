//===- Elementwise.h - What elementwise lowerings share ---------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_ELEMENTWISE_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_ELEMENTWISE_H

#include "../Lowering.h"

namespace mlir::pdop {

/// Lowers an op whose operands share an element type. `body` works in the
/// compute type, which it is given, and returns that type or a boolean.
/// Integers become floats first if the result is one.
Value lowerElementwise(
    Operation *op, Lowering &lowering,
    function_ref<Value(ScalarBuilder &, Type, ValueRange)> body);

/// Lowers to one scalar op.
template <typename ScalarOp>
Value lowerToScalarOp(Operation *op, Lowering &lowering) {
  return lowerElementwise(op, lowering,
                          [](ScalarBuilder &b, Type, ValueRange x) {
                            return b.create<ScalarOp>(x);
                          });
}

Value buildNumber(ScalarBuilder &b, Type type, int64_t number);

void addDivisionLowerings(LoweringRules &rules);
void addLogicLowerings(LoweringRules &rules);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_ELEMENTWISE_H
