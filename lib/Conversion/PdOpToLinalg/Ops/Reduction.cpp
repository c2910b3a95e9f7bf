//===- Reduction.cpp - Lowering reductions --------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Reduction.h"

#include "../Lowering.h"

using namespace mlir;
using namespace mlir::pdop;

template <typename Op>
static Value lowerReduction(Op op, Lowering &lowering, Arithmetic kind,
                            TypedAttr (*getInitial)(Type)) {
  Type type = op.getType().getElementType();
  Value reduced = lowering.reduceAxes(lowering.convert(op.getX(), type),
                                      op.getReducedAxes(), op.getKeepdim(),
                                      kind, getInitial(getComputeType(type)));
  return lowering.convert(reduced, type);
}

void pdop::addReductionLowerings(LoweringTable &table) {
  table.add<SumOp>([](SumOp op, Lowering &lowering) {
    return lowerReduction(op, lowering, Arithmetic::Add, getZero);
  });
  table.add<MaxOp>([](MaxOp op, Lowering &lowering) {
    return lowerReduction(op, lowering, Arithmetic::Maximum, getLowest);
  });
  table.add<MinOp>([](MinOp op, Lowering &lowering) {
    return lowerReduction(op, lowering, Arithmetic::Minimum, getHighest);
  });
}
