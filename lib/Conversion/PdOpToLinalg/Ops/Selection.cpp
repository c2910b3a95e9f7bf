//===- Selection.cpp - Lowering ops whose data decides their size ---------===//

#include "PdOp/Dialect/PdOp/Ops/Selection.h"

#include "../Sorter.h"

using namespace mlir;
using namespace mlir::pdop;

//===----------------------------------------------------------------------===//
// nonzero and masked_select
//===----------------------------------------------------------------------===//

/// Calls `visit` with the indices of each element of `shape` for which `test`
/// holds, and how many came before it. Returns how many there are.
static Scalar
forEachSelected(Loops &loops, ArrayRef<DimExpr> shape,
                function_ref<Scalar(ArrayRef<Scalar>)> test,
                function_ref<void(ArrayRef<Scalar>, Scalar)> visit = nullptr) {
  Scalar count = loops.index(0);
  loops.forEachIndex(shape, {&count}, [&](ArrayRef<Scalar> indices) {
    Scalar holds = test(indices);
    if (visit)
      loops.when(holds, {}, [&] { visit(indices, count); });
    count = count + holds.toIndex();
  });
  return count;
}

static Value lowerNonzero(NonzeroOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Array x = loops.read(op.getCondition());
  auto test = [&](ArrayRef<Scalar> indices) { return x.at(indices) != 0; };
  DimExpr count = loops.toExtent(forEachSelected(loops, x.getShape(), test));
  Array out = loops.allocate({count, DimExpr(getRank(op.getCondition()))},
                             lowering.getI64Type());
  forEachSelected(loops, x.getShape(), test,
                  [&](ArrayRef<Scalar> indices, Scalar row) {
                    int64_t column = 0;
                    for (Scalar index : indices)
                      out.set({row, loops.index(column++)}, index);
                  });
  return loops.reveal(out.finish(), op.getOut());
}

/// Reads an array that broadcasts where its extent is known to be 1.
static Scalar readBroadcast(const Array &array, ArrayRef<Scalar> indices) {
  SmallVector<Scalar> own(indices.take_back(array.getShape().size()));
  for (auto [index, extent] : llvm::zip_equal(own, array.getShape()))
    if (extent == 1)
      index = index.like(0);
  return array.at(own);
}

static Value lowerMaskedSelect(MaskedSelectOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Array x = loops.read(op.getX());
  Array mask = loops.read(op.getMask());
  // The rank is at least 1, so that a loop does the counting.
  Dims shape(std::max<size_t>({x.getShape().size(), mask.getShape().size(), 1}),
             DimExpr(1));
  for (const Array &operand : {x, mask})
    for (auto [common, extent] :
         llvm::zip(llvm::reverse(shape), llvm::reverse(operand.getShape())))
      if (extent != 1)
        common = extent;

  auto test = [&](ArrayRef<Scalar> indices) {
    return readBroadcast(mask, indices) != 0;
  };
  Array out =
      loops.allocate(loops.toExtent(forEachSelected(loops, shape, test)),
                     op.getType().getElementType());
  forEachSelected(loops, shape, test,
                  [&](ArrayRef<Scalar> indices, Scalar place) {
                    out.set(place, readBroadcast(x, indices));
                  });
  return loops.reveal(out.finish(), op.getOut());
}

//===----------------------------------------------------------------------===//
// unique and unique_consecutive
//===----------------------------------------------------------------------===//

/// Applies `decide` to the first elements in which two slices along the middle
/// axis of `x` differ. Is false for equal slices.
static Scalar compareSlices(Loops &loops, const Array &x, Scalar a, Scalar b,
                            Sorter::Order decide) {
  const Dims &shape = x.getShape();
  Scalar result = loops.index(0) != 0;
  Scalar isDecided = result;
  loops.forEachIndex({shape[0], shape[2]}, {&result, &isDecided},
                     [&](ArrayRef<Scalar> place) {
                       Scalar left = x.at({place[0], a, place[1]});
                       Scalar right = x.at({place[0], b, place[1]});
                       result = choose(isDecided, result, decide(left, right));
                       isDecided = isDecided || sortsBelow(left, right) ||
                                   sortsBelow(right, left);
                       isDecided = isDecided || result;
                     });
  return result;
}

template <typename Op>
static SmallVector<Value> lowerDistinct(Op op, Lowering &lowering, bool sorts) {
  Loops loops(op, lowering);
  Dims shape = lowering.getShape(op.getX());
  SmallVector<int64_t> axes = op.getAxis();
  if (axes.empty())
    shape = {product(shape)};
  int64_t axis = normalizeAxis(axes.empty() ? 0 : axes.front(),
                               static_cast<int64_t>(shape.size()));
  Dims around = getShapeAround(shape, axis);
  Array x = loops.read(op.getX(), around);
  Scalar total = loops.index(shape[axis]);

  std::optional<Sorter> sorter;
  if (sorts)
    sorter.emplace(loops, shape[axis], shape[axis])
        .sort(total, [&](Scalar a, Scalar b) {
          return compareSlices(loops, x, a, b, sortsBelow);
        });
  auto getItem = [&](Scalar place) {
    return sorter ? (*sorter)[place] : place;
  };

  Array starts = loops.allocate(shape[axis] + 1, lowering.getIndexType());
  Array inverse = loops.allocate(shape[axis], op.getDtype());
  Scalar runs = loops.index(0);
  loops.forEach(total, {&runs}, [&](Scalar place) {
    Scalar differs =
        compareSlices(loops, x, getItem(maximum(place - 1, 0)), getItem(place),
                      [](Scalar a, Scalar b) { return a != b; });
    starts.set(runs, place);
    runs = runs + (place == 0 || differs).toIndex();
    inverse.set(getItem(place), runs - 1);
  });
  starts.set(runs, total);

  shape[axis] = around[1] = loops.toExtent(runs);
  Array out = loops.allocate(around, getElementTypeOrSelf(op.getX()));
  Array firsts = loops.allocate(shape[axis], op.getDtype());
  Array counts = loops.allocate(shape[axis], op.getDtype());
  loops.forEach(runs, {}, [&](Scalar run) {
    Scalar item = getItem(starts.at(run));
    firsts.set(run, item);
    counts.set(run, starts.at(run + 1) - starts.at(run));
    loops.forEachIndex({around[0], around[2]}, {}, [&](ArrayRef<Scalar> place) {
      out.set({place[0], run, place[1]}, x.at({place[0], item, place[1]}));
    });
  });

  auto finishList = [&](const Array &list, bool isWanted) {
    return isWanted ? list.finish() : lowering.empty(DimExpr(0), op.getDtype());
  };
  SmallVector<Value> results{lowering.reshape(out.finish(), shape)};
  if constexpr (std::is_same_v<Op, UniqueOp>)
    results.push_back(finishList(firsts, op.getReturnIndex()));
  results.push_back(finishList(inverse, op.getReturnInverse()));
  results.push_back(finishList(counts, op.getReturnCounts()));
  loops.reveal(results.front(), op.getOut());
  return results;
}

void pdop::populateSelectionToLinalgPatterns(LinalgConversion &conversion,
                                             RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<MaskedSelectOp>(lowerMaskedSelect);
  rules.add<NonzeroOp>(lowerNonzero);
  rules.add<UniqueOp>([](UniqueOp op, Lowering &lowering) {
    return lowerDistinct(op, lowering, /*sorts=*/true);
  });
  rules.add<UniqueConsecutiveOp>(
      [](UniqueConsecutiveOp op, Lowering &lowering) {
        return lowerDistinct(op, lowering, /*sorts=*/false);
      });
}
