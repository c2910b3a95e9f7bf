//===- Slicing.cpp - Lowering parts of a tensor ---------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Slicing.h"

#include "../Lowering.h"
#include "../ScalarFormula.h"
#include "PdOp/Dialect/PdOp/Constants.h"

using namespace mlir;
using namespace mlir::pdop;

static Value takeProgressions(Lowering &lowering, Value x,
                              ArrayRef<DimExpr> shape,
                              ArrayRef<Progression> progressions) {
  return lowering.rearrange(
      x, shape, [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        for (auto [index, places] : llvm::zip_equal(indices, progressions))
          index = Scalar(b, index) * lowering.getIndex(places.step) +
                  lowering.getIndex(places.first);
      });
}

static Value lowerStridedSlice(StridedSliceOp op, Lowering &lowering) {
  return takeProgressions(lowering, op.getX(), lowering.getShape(op.getOut()),
                          op.getProgressions(lowering.getTable()));
}

template <typename Op>
static SmallVector<Value> lowerSplit(Op op, Lowering &lowering) {
  int64_t rank = getRank(op.getX());
  int64_t axis = normalizeAxis(getConstantIntegers(op.getAxis()).front(), rank);
  SmallVector<Progression> progressions(rank, {0, 1, 0});
  SmallVector<Value> parts;
  for (Value result : op.getOut()) {
    Dims shape = lowering.getShape(result);
    parts.push_back(takeProgressions(lowering, op.getX(), shape, progressions));
    progressions[axis].first += shape[axis];
  }
  return parts;
}

void pdop::populateSlicingToLinalgPatterns(LinalgConversion &conversion,
                                           RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<SplitOp>(lowerSplit<SplitOp>);
  rules.add<SplitWithNumOp>(lowerSplit<SplitWithNumOp>);
  rules.add<StridedSliceOp>(lowerStridedSlice);
}
