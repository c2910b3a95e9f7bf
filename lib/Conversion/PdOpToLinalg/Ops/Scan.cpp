//===- Scan.cpp - Lowering running totals ---------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Scan.h"

#include "../Loops.h"
#include "PdOp/Dialect/PdOp/Constants.h"

#include <limits>

using namespace mlir;
using namespace mlir::pdop;

template <typename Op>
static Value lowerScan(Op op, Lowering &lowering, int64_t axis, double initial,
                       bool isSum,
                       function_ref<Scalar(Scalar, Scalar)> combine) {
  Loops loops(op, lowering);
  Dims shape = getShapeAround(lowering.getShape(op.getOut()), axis);
  Array x = loops.read(op.getX(), shape);
  Array out = loops.allocate(shape, op.getType().getElementType());
  Scalar size = loops.index(shape[1]);
  Type type = isSum ? getSumType(x.getScalarType()) : x.getScalarType();
  loops.forEachIndex({shape[0], shape[2]}, {}, [&](ArrayRef<Scalar> line) {
    Scalar total = loops.constant(initial, type);
    loops.forEach(size, {&total}, [&](Scalar step) {
      SmallVector<Scalar> place{
          line[0], op.getReverse() ? size - 1 - step : step, line[1]};
      Scalar before = total;
      total = combine(total, x.at(place).to(type));
      out.set(place, op.getExclusive() ? before : total);
    });
  });
  return out.finishAs(op.getOut());
}

static Value lowerCumsum(CumsumOp op, Lowering &lowering) {
  int64_t axis =
      op.getFlatten() ? 0 : getConstantIntegers(op.getAxis()).front();
  return lowerScan(op, lowering, axis, 0, /*isSum=*/true,
                   [](Scalar sum, Scalar term) { return sum + term; });
}

static Value lowerCumprod(CumprodOp op, Lowering &lowering) {
  return lowerScan(op, lowering, op.getDim(), 1, /*isSum=*/false,
                   [](Scalar total, Scalar factor) { return total * factor; });
}

static Value lowerLogcumsumexp(LogcumsumexpOp op, Lowering &lowering) {
  double lowest = op.getType().getElementType().isF64()
                      ? std::numeric_limits<double>::lowest()
                      : std::numeric_limits<float>::lowest();
  return lowerScan(op, lowering, op.getFlatten() ? 0 : op.getAxis(), lowest,
                   /*isSum=*/true, [](Scalar total, Scalar term) {
                     Scalar rises = total < term;
                     Scalar high = choose(rises, term, total);
                     Scalar low = choose(rises, total, term);
                     return high + logOnePlus(exponential(low - high));
                   });
}

template <typename Op>
static SmallVector<Value> lowerRunningExtremum(Op op, Lowering &lowering) {
  Loops loops(op, lowering);
  Dims shape = getShapeAround(lowering.getShape(op.getX()), op.getAxis());
  Array x = loops.read(op.getX(), shape);
  Array values = loops.allocate(shape, getElementTypeOrSelf(op.getX()));
  Array indices = loops.allocate(shape, op.getDtype());
  loops.forEachIndex({shape[0], shape[2]}, {}, [&](ArrayRef<Scalar> line) {
    Scalar best = loops.constant(0, x.getScalarType());
    Scalar bestIndex = loops.index(0);
    loops.forEach(
        loops.index(shape[1]), {&best, &bestIndex}, [&](Scalar index) {
          SmallVector<Scalar> place{line[0], index, line[1]};
          Scalar element = x.at(place);
          Scalar wins =
              std::is_same_v<Op, CummaxOp> ? element >= best : element <= best;
          wins = wins || isNaN(element) || index == 0;
          best = choose(wins, element, best);
          bestIndex = choose(wins, index, bestIndex);
          values.set(place, best);
          indices.set(place, bestIndex);
        });
  });
  return {values.finishAs(op.getOut()), indices.finishAs(op.getIndices())};
}

void pdop::populateScanToLinalgPatterns(LinalgConversion &conversion,
                                        RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<CummaxOp>(lowerRunningExtremum<CummaxOp>);
  rules.add<CumminOp>(lowerRunningExtremum<CumminOp>);
  rules.add<CumprodOp>(lowerCumprod);
  rules.add<CumsumOp>(lowerCumsum);
  rules.add<LogcumsumexpOp>(lowerLogcumsumexp);
}
