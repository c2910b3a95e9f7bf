//===- Sorter.h - Loops that sort -------------------------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_SORTER_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_SORTER_H

#include "Loops.h"

namespace mlir::pdop {

/// `x < y`, with NaN above every number.
Scalar sortsBelow(Scalar x, Scalar y);

/// Finds the first k of n items in a stable order, in O(n log k) steps.
///
/// It gathers the items that beat the k-th so far, and merge-sorts them with
/// the k whenever its buffer fills. Most items cost one comparison.
class Sorter {
public:
  /// Whether one item comes strictly before another.
  using Order = function_ref<Scalar(Scalar, Scalar)>;
  using Filter = function_ref<Scalar(Scalar)>;

  /// Allocates for sorts of up to `maxItems` items that keep `limit` of them.
  Sorter(Loops &loops, const DimExpr &maxItems, const DimExpr &limit);

  /// Sorts the items from 0 up to `count`, less those that `filter` refuses.
  /// Returns how many it keeps.
  Scalar sort(Scalar count, Order precedes, Filter filter = nullptr);
  /// The item that the last sort put at `place`.
  Scalar operator[](Scalar place) const { return items.at({row, place}); }

private:
  void mergeSort(Scalar size, Order precedes);

  Loops &loops;
  Scalar limit;
  /// Each pass of a merge sort reads one of the two rows and writes the other.
  Array items;
  Scalar row;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_SORTER_H
