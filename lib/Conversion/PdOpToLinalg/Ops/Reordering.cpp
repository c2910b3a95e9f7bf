//===- Reordering.cpp - Lowering reordering along axes --------------------===//

#include "PdOp/Dialect/PdOp/Ops/Reordering.h"

#include "../Lowering.h"
#include "../ScalarFormula.h"

using namespace mlir;
using namespace mlir::pdop;

static Value lowerFlip(FlipOp op, Lowering &lowering) {
  Dims shape = lowering.getShape(op.getX());
  return lowering.rearrange(
      op.getX(), shape, [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        for (int64_t entry : op.getAxis()) {
          int64_t axis = normalizeAxis(entry, getRank(op.getX()));
          indices[axis] =
              Scalar(b, lowering.getIndex(shape[axis] - 1)) - indices[axis];
        }
      });
}

/// `shifts` has an entry for each dimension.
static Value rollAxes(Lowering &lowering, Value x, ArrayRef<DimExpr> shifts) {
  Dims shape = lowering.getShape(x);
  return lowering.rearrange(
      x, shape, [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        for (auto [index, extent, shift] :
             llvm::zip_equal(indices, shape, shifts)) {
          if (shift == 0)
            continue;
          Scalar place =
              Scalar(b, index) - lowering.getIndex(mod(shift, max(extent, 1)));
          index = choose(place < 0, place + lowering.getIndex(extent), place);
        }
      });
}

static Value lowerRoll(RollOp op, Lowering &lowering) {
  Dims shape = lowering.getShape(op.getX());
  Dims listed =
      lowering.getTable().getContents(op.getShifts()).value_or(Dims());
  if (op.getAxis().empty()) {
    Value flat = lowering.reshape(op.getX(), product(shape));
    return lowering.reshape(rollAxes(lowering, flat, listed), shape);
  }
  Dims shifts(shape.size(), 0);
  for (auto [axis, shift] : llvm::zip_equal(op.getAxis(), listed))
    shifts[normalizeAxis(axis, getRank(op.getX()))] += shift;
  return rollAxes(lowering, op.getX(), shifts);
}

void pdop::populateReorderingToLinalgPatterns(LinalgConversion &conversion,
                                              RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<FlipOp>(lowerFlip);
  rules.add<RollOp>(lowerRoll);
}
