//===- Scatter.cpp - Lowering writes at given indices ---------------------===//

#include "PdOp/Dialect/PdOp/Ops/Scatter.h"

#include "../Loops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::pdop;

/// Checks an index into an axis, and counts it from the front.
static Scalar resolveWriteIndex(Loops &loops, Scalar index,
                                const DimExpr &size) {
  Scalar extent = loops.index(size);
  index = index.toIndex();
  index = choose(index < 0, index + extent, index);
  loops.check(index >= 0 && index < extent,
              "has an index that is out of range");
  return index;
}

/// Changes the slices of `out` that `indices` name along its middle axis.
/// `update` gets an element, and the place that stands for it among the
/// updates.
static void
changeSlices(Loops &loops, const Array &out, const Array &indices,
             function_ref<Scalar(Scalar, ArrayRef<Scalar>)> update) {
  const Dims &shape = out.getShape();
  loops.forEach(loops.index(indices.getShape().front()), {}, [&](Scalar item) {
    Scalar target = resolveWriteIndex(loops, indices.at(item), shape[1]);
    loops.forEachIndex({shape[0], shape[2]}, {}, [&](ArrayRef<Scalar> line) {
      SmallVector<Scalar> place{line[0], target, line[1]};
      out.set(place, update(out.at(place), {line[0], item, line[1]}));
    });
  });
}

/// Any number of terms may be added to one element of a sum.
static Value widenIf(bool isSum, Value x, Lowering &lowering) {
  return isSum ? lowering.convert(x, getSumType(getElementTypeOrSelf(x))) : x;
}

static Value finishScatter(const Array &out, Value result, Lowering &lowering) {
  return lowering.convert(out.finishAs(result), getElementTypeOrSelf(result));
}

static Value lowerScatter(ScatterOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Dims shape = getShapeAround(lowering.getShape(op.getX()), 0);
  Array out =
      loops.copy(widenIf(!op.getOverwrite(), op.getX(), lowering), shape);
  Array indices =
      loops.read(op.getIndex(), product(lowering.getShape(op.getIndex())));
  shape[1] = getRank(op.getUpdates()) < getRank(op.getX())
                 ? DimExpr(1)
                 : lowering.getShape(op.getUpdates()).front();
  Array updates = loops.read(op.getUpdates(), shape);

  if (!op.getOverwrite())
    changeSlices(loops, out, indices,
                 [](Scalar old, ArrayRef<Scalar>) { return old.like(0); });
  changeSlices(loops, out, indices, [&](Scalar old, ArrayRef<Scalar> place) {
    Scalar update = updates.at(place).to(old.getType());
    return op.getOverwrite() ? update : old + update;
  });
  return finishScatter(out, op.getOut(), lowering);
}

static Value lowerIndexAdd(IndexAddOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  auto view = [&](Value tensor) {
    return getShapeAround(lowering.getShape(tensor), op.getAxis());
  };
  Array out =
      loops.copy(widenIf(/*isSum=*/true, op.getX(), lowering), view(op.getX()));
  Array terms = loops.read(op.getAddValue(), view(op.getAddValue()));
  changeSlices(loops, out, loops.read(op.getIndex()),
               [&](Scalar old, ArrayRef<Scalar> place) {
                 return old + terms.at(place).to(old.getType());
               });
  return finishScatter(out, op.getOut(), lowering);
}

static Scalar combineByName(StringRef reduction, Scalar old, Scalar value) {
  if (reduction == "assign")
    return value;
  if (reduction == "amax")
    return choose(value > old, value, old);
  if (reduction == "amin")
    return choose(value < old, value, old);
  return reduction.starts_with("mul") ? old * value : old + value;
}

/// Rounds integers down.
static Scalar divideByCount(Scalar sum, Scalar count) {
  if (isa<FloatType>(sum.getType()))
    return sum / count.to(sum.getType());
  ScalarBuilder &b = sum.getBuilder();
  return {b, b.create<arith::FloorDivSIOp>(Value(sum.toIndex()), Value(count))};
}

static Value lowerPutAlongAxis(PutAlongAxisOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Dims shape = lowering.getShape(op.getArr());
  int64_t axis = normalizeAxis(op.getAxis(), getRank(op.getArr()));
  bool isMean = op.getReduce() == "mean";
  Array out = loops.copy(
      widenIf(isMean || op.getReduce() == "add", op.getArr(), lowering), shape);
  Array indices = loops.read(op.getIndices());
  Array values = loops.read(op.getValues());

  // How many values each element has been combined from, where that matters.
  std::optional<Array> counts;
  if (isMean || (!op.getIncludeSelf() && op.getReduce() != "assign")) {
    counts = loops.allocate(shape, lowering.getIndexType());
    loops.forEachIndex(shape, {}, [&](ArrayRef<Scalar> place) {
      counts->set(place, loops.index(op.getIncludeSelf() ? 1 : 0));
    });
  }

  loops.forEachIndex(indices.getShape(), {}, [&](ArrayRef<Scalar> source) {
    SmallVector<Scalar> place(source);
    place[axis] = resolveWriteIndex(loops, indices.at(source), shape[axis]);
    Scalar value = values.at(source).to(out.getScalarType());
    Scalar combined = combineByName(op.getReduce(), out.at(place), value);
    if (counts) {
      Scalar count = counts->at(place);
      combined = choose(count == 0, value, combined);
      counts->set(place, count + 1);
    }
    out.set(place, combined);
  });

  if (isMean && counts)
    loops.forEachIndex(shape, {}, [&](ArrayRef<Scalar> place) {
      out.set(place,
              divideByCount(out.at(place), maximum(counts->at(place), 1)));
    });
  return finishScatter(out, op.getOut(), lowering);
}

void pdop::populateScatterToLinalgPatterns(LinalgConversion &conversion,
                                           RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<IndexAddOp>(lowerIndexAdd);
  rules.add<PutAlongAxisOp>(lowerPutAlongAxis);
  rules.add<ScatterOp>(lowerScatter);
}
