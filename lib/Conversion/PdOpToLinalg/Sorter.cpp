//===- Sorter.cpp - Loops that sort ---------------------------------------===//

#include "Sorter.h"

using namespace mlir;
using namespace mlir::pdop;

Scalar pdop::sortsBelow(Scalar x, Scalar y) {
  if (!isa<FloatType>(x.getType()))
    return x < y;
  return !(x >= y) && !isNaN(x);
}

Sorter::Sorter(Loops &loops, const DimExpr &maxItems, const DimExpr &limit)
    : loops(loops), limit(loops.index(limit)),
      items(loops.allocate({DimExpr(2), min(maxItems, limit * 2) + 1},
                           this->limit.getType())),
      row(loops.index(0)) {}

void Sorter::mergeSort(Scalar size, Order precedes) {
  Scalar width = loops.index(1);
  loops.repeatWhile(
      {&width, &row}, [&] { return width < size; },
      [&] {
        Scalar target = 1 - row;
        Scalar begin = loops.index(0);
        loops.repeatWhile(
            {&begin}, [&] { return begin < size; },
            [&] {
              Scalar middle = minimum(begin + width, size);
              Scalar end = minimum(middle + width, size);
              Scalar left = begin;
              Scalar right = middle;
              loops.forEach(end - begin, {&left, &right}, [&](Scalar step) {
                // A run that is used up still has an item to compare, so no
                // branch is needed, which a CPU would mispredict half the time.
                Scalar first = (*this)[minimum(left, end - 1)];
                Scalar second = (*this)[minimum(right, end - 1)];
                Scalar takesRight =
                    left == middle || (right < end && precedes(second, first));
                items.set({target, begin + step},
                          choose(takesRight, second, first));
                Scalar advance = takesRight.toIndex();
                left = left + 1 - advance;
                right = right + advance;
              });
              begin = end;
            });
        width = width * 2;
        row = target;
      });
}

Scalar Sorter::sort(Scalar count, Order precedes, Filter filter) {
  Scalar capacity = loops.index(items.getShape().back());
  Scalar next = loops.index(0);
  Scalar size = next;
  row = next;
  loops.repeatWhile(
      {&next, &size, &row}, [&] { return next < count && limit > 0; },
      [&] {
        // The first round takes every item, and its `cutoff` is a mere
        // stand-in.
        Scalar hasRoom = size < limit;
        Scalar cutoff = next;
        loops.when(!hasRoom, {&cutoff}, [&] { cutoff = (*this)[limit - 1]; });
        loops.repeatWhile(
            {&next, &size}, [&] { return next < count && size < capacity; },
            [&] {
              Scalar qualifies = hasRoom || precedes(next, cutoff);
              loops.when(filter ? qualifies && filter(next) : qualifies,
                         {&size}, [&] {
                           items.set({row, size}, next);
                           size = size + 1;
                         });
              next = next + 1;
            });
        mergeSort(size, precedes);
        size = minimum(size, limit);
      });
  return size;
}
