//===- Diagonal.cpp - Lowering diagonals ----------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Diagonal.h"

#include "../Lowering.h"
#include "../ScalarFormula.h"

using namespace mlir;
using namespace mlir::pdop;

static Value lowerDiagonal(DiagonalOp op, Lowering &lowering) {
  int64_t rank = getRank(op.getX());
  int64_t rows = normalizeAxis(op.getAxis1(), rank);
  int64_t columns = normalizeAxis(op.getAxis2(), rank);
  return lowering.rearrange(
      op.getX(), lowering.getShape(op.getOut()),
      [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        Scalar step(b, indices.pop_back_val());
        indices.insert(indices.begin() + std::min(rows, columns), nullptr);
        indices.insert(indices.begin() + std::max(rows, columns), nullptr);
        indices[rows] = step + lowering.getIndex(max(-op.getOffset(), 0));
        indices[columns] = step + lowering.getIndex(max(op.getOffset(), 0));
      });
}

void pdop::populateDiagonalToLinalgPatterns(LinalgConversion &conversion,
                                            RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<DiagonalOp>(lowerDiagonal);
}
