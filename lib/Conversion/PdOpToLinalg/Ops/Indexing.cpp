//===- Indexing.cpp - Lowering reads at given indices ---------------------===//
//
// A kernel cannot fail. So indices are checked before it runs, and it clamps
// them, which makes its reads safe wherever they are fused or vectorised.
//
//===----------------------------------------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Indexing.h"

#include "../Lowering.h"
#include "PdOp/Analysis/RuntimeCheck.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// A tensor of indices into an axis. Constructing it checks them, which also
/// stops any read from an empty axis.
class CheckedIndices {
public:
  /// With `column`, only that place along the last axis of `indices` counts.
  CheckedIndices(Operation *op, Lowering &lowering, Value indices,
                 const DimExpr &size,
                 std::optional<int64_t> column = std::nullopt)
      : indices(indices), extent(convertIndex(lowering, lowering.getIndex(size),
                                              lowering.getI64Type())),
        last(convertIndex(lowering, lowering.getIndex(max(size - 1, 0)),
                          lowering.getI64Type())) {
    buildRuntimeCheck(
        lowering, lowering.getLoc(), buildAllInRange(lowering, column),
        ("'" + getIndexingOpName(op) + "' op has an index that is out of range")
            .str());
  }

  Value read(ScalarBuilder &b, ValueRange place) const {
    Value index = countFromFront(b, Lowering::extract(b, indices, place));
    return b.create<arith::IndexCastOp>(b.getIndexType(),
                                        b.create<arith::MinUIOp>(index, last));
  }

private:
  Value countFromFront(ScalarBuilder &b, Value index) const {
    Type i64 = b.getI64Type();
    index = convertScalar(b, index, index.getType(), i64);
    Value isNegative =
        b.create<arith::CmpIOp>(arith::CmpIPredicate::slt, index,
                                b.create<arith::ConstantOp>(getZero(i64)));
    return b.create<arith::SelectOp>(
        isNegative, b.create<arith::AddIOp>(index, extent), index);
  }

  Value buildAllInRange(Lowering &lowering,
                        std::optional<int64_t> column) const {
    Type i32 = lowering.getI32Type();
    Dims shape = lowering.getShape(indices);
    Lowering::Access access{indices, lowering.getLoops(shape.size())};
    if (column) {
      shape.pop_back();
      access.indices.back() = lowering.getAffineConstantExpr(*column);
    }
    Value anyOutside = lowering.reduce(
        {}, i32, getZero(i32), shape, access,
        [&](ScalarBuilder &b, ValueRange scalars) -> Value {
          Value isOutside = b.create<arith::CmpIOp>(
              arith::CmpIPredicate::uge, countFromFront(b, scalars[0]), extent);
          return b.create<arith::MaxSIOp>(
              scalars[1], b.create<arith::ExtUIOp>(i32, isOutside));
        });
    Value flag = Lowering::extract(lowering, anyOutside, {});
    return lowering.create<arith::CmpIOp>(
        arith::CmpIPredicate::eq, flag,
        lowering.create<arith::ConstantOp>(getZero(i32)));
  }

  Value indices;
  Value extent;
  Value last;
};

} // namespace

static Value lowerGather(GatherOp op, Lowering &lowering) {
  int64_t axis = normalizeAxis(getConstantIntegers(op.getAxis()).front(),
                               getRank(op.getX()));
  int64_t indexRank = getRank(op.getIndex());
  CheckedIndices picks(op, lowering, op.getIndex(),
                       lowering.getShape(op.getX())[axis]);
  return lowering.generate(
      lowering.getShape(op.getOut()), op.getType().getElementType(),
      [&](ScalarBuilder &b, ValueRange indices) {
        SmallVector<Value> source(indices);
        SmallVector<Value> place(indexRank, lowering.getIndex(0));
        if (indexRank > 0) {
          place.front() = source[axis];
          source.erase(source.begin() + axis);
        }
        source.insert(source.begin() + axis, picks.read(b, place));
        return Lowering::extract(b, op.getX(), source);
      });
}

static Value lowerGatherNd(GatherNdOp op, Lowering &lowering) {
  Dims input = lowering.getShape(op.getX());
  Dims tuples = lowering.getShape(op.getIndex());
  SmallVector<CheckedIndices> columns;
  for (int64_t axis = 0; axis < tuples.back().getOffset(); ++axis)
    columns.emplace_back(op, lowering, op.getIndex(), input[axis], axis);
  return lowering.rearrange(
      op.getX(), lowering.getShape(op.getOut()),
      [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        SmallVector<Value> place(
            ArrayRef(indices).take_front(tuples.size() - 1));
        indices.erase(indices.begin(), indices.begin() + place.size());
        place.emplace_back();
        for (auto [axis, column] : llvm::enumerate(columns)) {
          place.back() = lowering.getIndex(static_cast<int64_t>(axis));
          indices.insert(indices.begin() + axis, column.read(b, place));
        }
      });
}

static Value lowerTakeAlongAxis(TakeAlongAxisOp op, Lowering &lowering) {
  int64_t axis = normalizeAxis(op.getAxis(), getRank(op.getArr()));
  CheckedIndices picks(op, lowering, op.getIndices(),
                       lowering.getShape(op.getArr())[axis]);
  return lowering.generate(lowering.getShape(op.getOut()),
                           op.getType().getElementType(),
                           [&](ScalarBuilder &b, ValueRange indices) {
                             SmallVector<Value> source(indices);
                             source[axis] = picks.read(b, indices);
                             return Lowering::extract(b, op.getArr(), source);
                           });
}

void pdop::populateIndexingToLinalgPatterns(LinalgConversion &conversion,
                                            RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<GatherOp>(lowerGather);
  rules.add<GatherNdOp>(lowerGatherNd);
  rules.add<TakeAlongAxisOp>(lowerTakeAlongAxis);
}
