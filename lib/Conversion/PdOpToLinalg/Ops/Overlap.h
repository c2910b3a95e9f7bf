//===- Overlap.h - Boxes, and how much they overlap -------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_OVERLAP_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_OVERLAP_H

#include "../Loops.h"

namespace mlir::pdop {

/// A box's four edges, or the x and y of each corner of a polygon.
using Outline = SmallVector<Scalar, 8>;

/// `place` has all of the outline's indices but the last.
Outline readOutline(Loops &loops, const Array &outlines,
                    ArrayRef<Scalar> place);
/// Writes `fields` to a row of a matrix.
void writeRow(Loops &loops, const Array &matrix, Scalar row,
              ArrayRef<Scalar> fields);

struct Box {
  static Box from(ArrayRef<Scalar> edges) {
    return {edges[0], edges[1], edges[2], edges[3]};
  }

  Box intersect(const Box &other) const {
    return {maximum(left, other.left), maximum(top, other.top),
            minimum(right, other.right), minimum(bottom, other.bottom)};
  }
  Scalar isEmpty() const { return right < left || bottom < top; }
  Scalar getSignedArea(double margin = 0) const {
    return (right - left + margin) * (bottom - top + margin);
  }
  Scalar getArea(double margin = 0) const {
    return choose(isEmpty(), left.like(0), getSignedArea(margin));
  }

  Scalar left;
  Scalar top;
  Scalar right;
  Scalar bottom;
};

/// Intersection over union. A box that is not normalized includes its last
/// pixel.
Scalar getOverlap(Loops &loops, const Outline &a, const Outline &b,
                  bool isNormalized);

/// Whether `holds` for everything from 0 up to `count`.
Scalar holdsForAll(Loops &loops, Scalar count,
                   function_ref<Scalar(Scalar)> holds);

/// Keeps each outline that overlaps no earlier kept one too much.
class Suppressor {
public:
  /// Each kept outline multiplies `threshold` by `eta`, while it is over 0.5.
  struct Rule {
    double threshold;
    double eta;
    bool isNormalized;
  };

  /// Allocates for up to `capacity` outlines like those of `outlines`.
  Suppressor(Loops &loops, const Array &outlines, const DimExpr &capacity,
             Rule rule);

  /// Tries `count` outlines in order, until it has kept `limit`. `keep` is told
  /// the number of each kept one, and may assign `variable`.
  void run(Scalar count, Scalar limit, function_ref<Outline(Scalar)> getOutline,
           Scalar &variable, function_ref<void(Scalar)> keep);

private:
  Loops &loops;
  Rule rule;
  /// A copy of the kept outlines, side by side, for the innermost loop to read.
  Array kept;
};

/// Cuts `total` rows into a group for each image, of the sizes that `counts`
/// gives. `name` is that operand's.
void forEachGroup(
    Loops &loops, const Array &counts, const DimExpr &total, StringRef name,
    Loops::Variables variables,
    function_ref<void(Scalar image, Scalar first, Scalar count)> visit);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_OPS_OVERLAP_H
