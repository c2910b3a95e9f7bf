//===- Sorting.cpp - Lowering sorts and searches --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Sorting.h"

#include "../Sorter.h"

using namespace mlir;
using namespace mlir::pdop;

static SmallVector<Value> lowerTopk(TopkOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Dims input = getShapeAround(lowering.getShape(op.getX()), op.getAxis());
  Dims shape = getShapeAround(lowering.getShape(op.getOut()), op.getAxis());
  Array x = loops.read(op.getX(), input);
  Array values = loops.allocate(shape, getElementTypeOrSelf(op.getX()));
  Array indices = loops.allocate(shape, lowering.getI64Type());
  Sorter sorter(loops, input[1], shape[1]);

  loops.forEachIndex({input[0], input[2]}, {}, [&](ArrayRef<Scalar> line) {
    auto at = [&](Scalar item) { return x.at({line[0], item, line[1]}); };
    Scalar count = sorter.sort(loops.index(input[1]), [&](Scalar a, Scalar b) {
      return op.getLargest() ? sortsBelow(at(b), at(a))
                             : sortsBelow(at(a), at(b));
    });
    loops.forEach(count, {}, [&](Scalar place) {
      Scalar item = sorter[place];
      values.set({line[0], place, line[1]}, at(item));
      indices.set({line[0], place, line[1]}, item);
    });
  });
  return {values.finishAs(op.getOut()), indices.finishAs(op.getIndices())};
}

/// A type in which scalars of two types can be compared.
static Type getComparisonType(Type lhs, Type rhs) {
  Builder builder(lhs.getContext());
  if (lhs == rhs)
    return lhs;
  if (isa<FloatType>(lhs) || isa<FloatType>(rhs))
    return builder.getF64Type();
  return builder.getI64Type();
}

static Value lowerSearchsorted(SearchsortedOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Array rows = loops.read(op.getSortedSequence());
  Array values = loops.read(op.getValues());
  Array out = loops.allocate(values.getShape(), op.getType().getElementType());
  Type type = getComparisonType(rows.getScalarType(), values.getScalarType());

  loops.forEachIndex(values.getShape(), {}, [&](ArrayRef<Scalar> indices) {
    Scalar value = values.at(indices).to(type);
    Scalar high = loops.index(rows.getShape().back());
    // Only a finite number differs from itself by 0.
    Scalar low = choose(value - value == 0, loops.index(0), high);
    loops.repeatWhile(
        {&low, &high}, [&] { return low < high; },
        [&] {
          Scalar middle = (low + high) / 2;
          SmallVector<Scalar> place(
              indices.take_front(rows.getShape().size() - 1));
          place.push_back(middle);
          Scalar edge = rows.at(place).to(type);
          Scalar isAfter = op.getRight() ? !(value < edge) : edge < value;
          low = choose(isAfter, middle + 1, low);
          high = choose(isAfter, high, middle);
        });
    out.set(indices, low);
  });
  return out.finish();
}

void pdop::populateSortingToLinalgPatterns(LinalgConversion &conversion,
                                           RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<SearchsortedOp>(lowerSearchsorted);
  rules.add<TopkOp>(lowerTopk);
}
