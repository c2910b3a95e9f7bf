//===- Overlap.cpp - Boxes, and how much they overlap ---------------------===//

#include "Overlap.h"

using namespace mlir;
using namespace mlir::pdop;

Outline pdop::readOutline(Loops &loops, const Array &outlines,
                          ArrayRef<Scalar> place) {
  Outline outline;
  int64_t size = outlines.getShape().back().getConstant().value_or(4);
  for (int64_t coordinate = 0; coordinate < size; ++coordinate) {
    SmallVector<Scalar> indices(place);
    indices.push_back(loops.index(coordinate));
    outline.push_back(outlines.at(indices));
  }
  return outline;
}

void pdop::writeRow(Loops &loops, const Array &matrix, Scalar row,
                    ArrayRef<Scalar> fields) {
  for (auto [column, field] : llvm::enumerate(fields))
    matrix.set({row, loops.index(static_cast<int64_t>(column))}, field);
}

//===----------------------------------------------------------------------===//
// Polygons
//===----------------------------------------------------------------------===//

namespace {
/// A side of a polygon. The areas beneath a polygon's sides add up to its own,
/// if those that run to the left count as negative.
struct Side {
  Scalar x0;
  Scalar y0;
  Scalar x1;
  Scalar y1;

  Scalar getHeightAt(Scalar x) const {
    return y0 + (y1 - y0) * ((x - x0) / (x1 - x0));
  }
};
} // namespace

/// The signed area beneath both of two sides.
static Scalar getAreaBeneath(const Side &a, const Side &b) {
  Scalar left = maximum(minimum(a.x0, a.x1), minimum(b.x0, b.x1));
  Scalar right = minimum(maximum(a.x0, a.x1), maximum(b.x0, b.x1));
  // The lower of two lines is their mean, less half of their distance.
  Scalar sum = a.getHeightAt(left) + a.getHeightAt(right) +
               b.getHeightAt(left) + b.getHeightAt(right);
  Scalar first = a.getHeightAt(left) - b.getHeightAt(left);
  Scalar last = a.getHeightAt(right) - b.getHeightAt(right);
  Scalar gaps = absolute(first) + absolute(last);
  gaps = choose(first * last < 0, (first * first + last * last) / gaps, gaps);
  Scalar area = (sum - gaps) * (right - left) * 0.25;
  area = choose((a.x1 - a.x0) * (b.x1 - b.x0) > 0, area, 0 - area);
  return choose(right > left, area, area.like(0));
}

/// Visits the sides in a loop, to keep the code short.
static void forEachSide(Loops &loops, const Outline &polygon, Scalar &variable,
                        function_ref<void(const Side &)> visit) {
  Type wide = variable.getType();
  auto corners = llvm::map_to_vector(
      polygon, [&](Scalar coordinate) { return coordinate.to(wide); });
  SmallVector<Scalar *> variables = {&variable};
  llvm::append_range(variables, llvm::make_pointer_range(corners));
  auto sides = static_cast<int64_t>(polygon.size() / 2);
  loops.forEach(loops.index(sides), variables, [&](Scalar) {
    visit({corners[0], corners[1], corners[2], corners[3]});
    std::rotate(corners.begin(), corners.begin() + 2, corners.end());
  });
}

static Scalar getPolygonOverlap(Loops &loops, const Outline &a,
                                const Outline &b) {
  Scalar zero = loops.constant(0, a.front().getBuilder().getF64Type());
  auto getArea = [&](const Outline &polygon) {
    Scalar area = zero;
    forEachSide(loops, polygon, area, [&](const Side &side) {
      area = area + (side.x1 - side.x0) * (side.y0 + side.y1) * 0.5;
    });
    return absolute(area);
  };
  Scalar common = zero;
  forEachSide(loops, a, common, [&](const Side &first) {
    forEachSide(loops, b, common, [&](const Side &second) {
      common = common + getAreaBeneath(first, second);
    });
  });
  common = absolute(common);
  Scalar areas = getArea(a) + getArea(b);
  // The terms for polygons that lie apart cancel, but for their rounding.
  constexpr double kRounding = 1e-9;
  return choose(areas > 0 && common > areas * kRounding,
                common / (areas - common), zero)
      .to(a.front().getType());
}

//===----------------------------------------------------------------------===//
// Suppression
//===----------------------------------------------------------------------===//

Scalar pdop::getOverlap(Loops &loops, const Outline &first,
                        const Outline &second, bool isNormalized) {
  if (first.size() > 4)
    return getPolygonOverlap(loops, first, second);
  Box a = Box::from(first);
  Box b = Box::from(second);
  double margin = isNormalized ? 0 : 1;
  Scalar areApart = b.left > a.right || b.right < a.left || b.top > a.bottom ||
                    b.bottom < a.top;
  Scalar common = a.intersect(b).getSignedArea(margin);
  return choose(areApart, common.like(0),
                common / (a.getArea(margin) + b.getArea(margin) - common));
}

Scalar pdop::holdsForAll(Loops &loops, Scalar count,
                         function_ref<Scalar(Scalar)> holds) {
  Scalar next = loops.index(0);
  Scalar result = next <= count;
  loops.repeatWhile(
      {&next, &result}, [&] { return result && next < count; },
      [&] {
        result = holds(next);
        next = next + 1;
      });
  return result;
}

Suppressor::Suppressor(Loops &loops, const Array &outlines,
                       const DimExpr &capacity, Rule rule)
    : loops(loops), rule(rule),
      kept(loops.allocate({capacity, outlines.getShape().back()},
                          outlines.getScalarType())) {}

void Suppressor::run(Scalar count, Scalar limit,
                     function_ref<Outline(Scalar)> getOutline, Scalar &variable,
                     function_ref<void(Scalar)> keep) {
  Scalar threshold = loops.constant(rule.threshold, kept.getScalarType());
  Scalar size = loops.index(0);
  Scalar next = loops.index(0);
  auto tryNext = [&] {
    Outline outline = getOutline(next);
    Scalar stays = holdsForAll(loops, size, [&](Scalar rival) {
      return getOverlap(loops, outline, readOutline(loops, kept, rival),
                        rule.isNormalized) <= threshold;
    });
    loops.when(stays, {&threshold, &size, &variable}, [&] {
      keep(next);
      writeRow(loops, kept, size, outline);
      size = size + 1;
      if (rule.eta < 1)
        threshold = choose(threshold > 0.5, threshold * rule.eta, threshold);
    });
    next = next + 1;
  };
  loops.repeatWhile(
      {&threshold, &size, &next, &variable},
      [&] { return next < count && size < limit; }, tryNext);
}

void pdop::forEachGroup(
    Loops &loops, const Array &counts, const DimExpr &total, StringRef name,
    Loops::Variables variables,
    function_ref<void(Scalar image, Scalar first, Scalar count)> visit) {
  std::string problem =
      ("has a " + name + " that does not match its boxes").str();
  Scalar first = loops.index(0);
  SmallVector<Scalar *> assigned(variables);
  assigned.push_back(&first);
  loops.forEach(
      loops.index(counts.getShape().front()), assigned, [&](Scalar image) {
        Scalar count = counts.at(image).toIndex();
        loops.check(count >= 0 && count <= loops.index(total) - first, problem);
        visit(image, first, count);
        first = first + count;
      });
  loops.check(first == loops.index(total), problem);
}
