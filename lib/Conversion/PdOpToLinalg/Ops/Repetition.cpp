//===- Repetition.cpp - Lowering repeated elements ------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Repetition.h"

#include "../Lowering.h"
#include "../ScalarFormula.h"

using namespace mlir;
using namespace mlir::pdop;

static Value lowerTile(TileOp op, Lowering &lowering) {
  Dims input = lowering.getShape(op.getX());
  Dims shape = lowering.getShape(op.getOut());
  return lowering.rearrange(
      op.getX(), shape, [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        indices.erase(indices.begin(), indices.end() - input.size());
        for (auto [index, extent, tiled] : llvm::zip_equal(
                 indices, input, ArrayRef(shape).take_back(input.size())))
          if (extent != tiled)
            index = Scalar(b, index) % lowering.getIndex(max(extent, 1));
      });
}

static Value lowerRepeatInterleave(RepeatInterleaveOp op, Lowering &lowering) {
  int64_t axis = normalizeAxis(op.getAxis(), getRank(op.getX()));
  return lowering.rearrange(op.getX(), lowering.getShape(op.getOut()),
                            [&](ScalarBuilder &b, SmallVector<Value> &indices) {
                              indices[axis] =
                                  Scalar(b, indices[axis]) /
                                  lowering.getIndex(op.getRepeats());
                            });
}

void pdop::addRepetitionLowerings(LoweringTable &table) {
  table.add<RepeatInterleaveOp>(lowerRepeatInterleave);
  table.add<TileOp>(lowerTile);
}
