//===- Reduction.cpp - Lowering reductions --------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Reduction.h"

#include "../Lowering.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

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

static TypedAttr getOne(Type type) {
  return Builder(type.getContext()).getOneAttr(getSignless(type));
}

static Value buildIsEqual(ScalarBuilder &b, Value lhs, Value rhs) {
  if (isa<FloatType>(lhs.getType()))
    return b.create<arith::CmpFOp>(arith::CmpFPredicate::OEQ, lhs, rhs);
  return b.create<arith::CmpIOp>(arith::CmpIPredicate::eq, lhs, rhs);
}

/// Finds the extreme value, and then the least index that holds it. Unlike one
/// loop that carries both, each of these reductions can use vectors.
template <typename Op>
static Value lowerArgExtremum(Op op, Lowering &lowering, Arithmetic kind,
                              TypedAttr (*getInitial)(Type)) {
  Value x = op.getX();
  int64_t axis = 0;
  if (op.getFlatten() || getRank(x) == 0)
    x = lowering.reshape(x, product(lowering.getShape(x)));
  else
    axis = op.getReducedAxes().front();
  Type from = getElementTypeOrSelf(x);
  Type type = getComputeType(from);
  Type indexType = op.getDtype();
  Value best =
      lowering.reduceAxes(x, axis, /*keepdim=*/false, kind, getInitial(type));

  Dims shape = lowering.getShape(best);
  SmallVector<AffineExpr> loops = lowering.getLoops(shape.size());
  Lowering::Access candidate{x, loops};
  candidate.indices.insert(candidate.indices.begin() + axis,
                           lowering.getAffineDimExpr(shape.size()));
  Value first = lowering.reduce(
      shape, indexType, getHighest(indexType), lowering.getShape(x)[axis],
      {candidate, {best, loops}},
      [&](ScalarBuilder &b, ValueRange scalars) -> Value {
        Value index = b.create<arith::SelectOp>(
            buildIsEqual(b, convertScalar(b, scalars[0], from, type),
                         scalars[1]),
            convertIndex(b, b.create<linalg::IndexOp>(shape.size()), indexType),
            b.create<arith::ConstantOp>(getHighest(indexType)));
        return b.create<arith::MinSIOp>(scalars[2], index);
      });
  // Paddle stays at index 0 unless an element beats the initial value.
  Value result = lowering.map(
      shape, indexType, {best, first},
      [&](ScalarBuilder &b, ValueRange scalars) -> Value {
        Value initial = b.create<arith::ConstantOp>(getInitial(type));
        Value none = b.create<arith::ConstantOp>(getHighest(indexType));
        return b.create<arith::SelectOp>(
            b.create<arith::OrIOp>(buildIsEqual(b, scalars[0], initial),
                                   buildIsEqual(b, scalars[1], none)),
            b.create<arith::ConstantOp>(getZero(indexType)), scalars[1]);
      });
  return lowering.reshape(result, lowering.getShape(op.getOut()));
}

void pdop::populateReductionToLinalgPatterns(LinalgConversion &conversion,
                                             RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<SumOp>([](SumOp op, Lowering &lowering) {
    return lowerReduction(op, lowering, Arithmetic::Add, getZero);
  });
  rules.add<MaxOp>([](MaxOp op, Lowering &lowering) {
    return lowerReduction(op, lowering, Arithmetic::Maximum, getLowest);
  });
  rules.add<MinOp>([](MinOp op, Lowering &lowering) {
    return lowerReduction(op, lowering, Arithmetic::Minimum, getHighest);
  });
  rules.add<ProdOp>([](ProdOp op, Lowering &lowering) {
    return lowerReduction(op, lowering, Arithmetic::Multiply, getOne);
  });
  rules.add<ArgmaxOp>([](ArgmaxOp op, Lowering &lowering) {
    return lowerArgExtremum(op, lowering, Arithmetic::MaxNumber, getLowest);
  });
  rules.add<ArgminOp>([](ArgminOp op, Lowering &lowering) {
    return lowerArgExtremum(op, lowering, Arithmetic::MinNumber, getHighest);
  });
}
