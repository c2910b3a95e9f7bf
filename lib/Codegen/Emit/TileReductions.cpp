//===- TileReductions.cpp - A kernel's loops as vector code ---------------===//
//
// The values that a loop carries are listed strip by strip.
//
//===----------------------------------------------------------------------===//

#include "SumBlocks.h"
#include "TileEmitter.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

using namespace mlir;
using namespace mlir::pdop;

SmallVector<Value> TileEmitter::emitIteration(scf::ForOp loop, Strips strips,
                                              const DimExpr &index,
                                              ValueRange carried) {
  auto next = carried.begin();
  for (Strip &strip : strips) {
    strip.values[loop.getInductionVar()] = {index, nullptr};
    for (Value argument : loop.getRegionIterArgs())
      strip.values[argument] = wrap(*next++);
  }

  emitBlock(*loop.getBody(), strips);
  SmallVector<Value> results;
  for (Strip &strip : strips)
    for (Value yielded : loop.getYieldedValues())
      results.push_back(toVector(lookUp(strip, yielded), strip.width));
  return results;
}

/// Counting and branching are a sixth of the instructions of a contraction's
/// inner loop, which a core feels when it decodes few at a time or is shared.
int64_t TileEmitter::getStepsPerTrip(scf::ForOp loop, Strips strips) const {
  std::optional<int64_t> trips = model.getTripCount(loop).getConstant();
  bool isWholeTile =
      static_cast<int64_t>(strips.size()) == tile.rows * tile.vectors;
  if (!trips || !isWholeTile || tile.rowDims.empty() || !getCombiner(loop))
    return 1;
  int64_t steps = std::gcd(*trips, SumBlocks::kLongestStride);
  // Blocks and vectors of factors hold a power of two of steps.
  if (steps > 1 || tile.byLane || SumBlocks::plan(model, tile, loop))
    return steps;
  for (int64_t odd : {5, 3})
    if (*trips % odd == 0)
      return odd;
  return 1;
}

SmallVector<Value> TileEmitter::emitLoop(scf::ForOp loop, Strips strips,
                                         ValueRange initial) {
  // The schedule has made sure that all lanes agree on the bounds.
  DimExpr begin =
      lookUp(strips.front(), loop.getLowerBound()).index.value_or(0);
  DimExpr end = lookUp(strips.front(), loop.getUpperBound()).index.value_or(0);
  if (!isUnrolled(model, loop)) {
    int64_t steps = getStepsPerTrip(loop, strips);
    DimExpr first = steps == 1 ? 0 : begin;
    auto takeSteps = [&](const DimExpr &count, ValueRange carried) {
      DimExpr start = first + count * steps;
      strips.front().values[loop.getInductionVar()] = {start, nullptr};
      llvm::SaveAndRestore scope(trip, Trip{loop, 0, steps});
      if (tile.prefetch)
        prefetchWeights(loop, strips.front());
      SmallVector<Value> values(carried);
      for (; trip.step < steps; ++trip.step)
        values = emitIteration(loop, strips, start + trip.step, values);
      return values;
    };
    DimExpr past = floorDiv(end - first, steps);
    if (std::optional<SumBlocks> blocks = SumBlocks::plan(model, tile, loop))
      return blocks->emit(function, begin - first, past, steps, initial,
                          takeSteps);
    return function.emitLoop(begin - first, past, initial, takeSteps);
  }

  // A window that slides along a column of strips keeps its inputs in registers
  // if each strip takes all its steps at once. A wider tile has none to spare.
  size_t group = tile.vectors == 1 ? 1 : strips.size();
  size_t count = loop.getNumResults();
  SmallVector<Value> results;
  for (size_t first = 0; first < strips.size(); first += group) {
    SmallVector<Value> carried(initial.slice(first * count, group * count));
    for (int64_t step = 0; step < model.getTripCount(loop).getOffset(); ++step)
      carried = emitIteration(loop, strips.slice(first, group), begin + step,
                              carried);
    results.append(carried);
  }
  return results;
}

/// Gives each lane a strip of its own, whose lanes are steps of the loop.
SmallVector<Value> TileEmitter::emitLoopAcross(scf::ForOp loop, Strips strips,
                                               ValueRange initial) {
  SetVector<Value> used;
  getUsedValuesDefinedAbove(loop.getRegion(), used);
  std::vector<Strip> elements;
  SmallVector<Value> totals;
  for (auto [strip, start] : llvm::zip_equal(strips, initial)) {
    for (int64_t lane = 0; lane < strip.width; ++lane) {
      Strip &element = elements.emplace_back(
          Strip{tile.lanes, {}, DenseMap<Value, Lanes>()});
      for (const DimExpr &dim : strip.dims)
        element.dims.push_back(getLane({dim, nullptr}, lane).index.value_or(0));
      for (Value value : used)
        if (strip.values.contains(value))
          element.values[value] = getLane(strip.values[value], lane);
      totals.push_back(toScalar(getLane(wrap(start), lane)));
    }
  }

  Operation *combiner = getCombiner(loop);
  Type type = combiner->getResult(0).getType();
  bool addsProducts = isa<kernel::DotOp, math::FmaOp>(combiner);
  auto combine = [&](Value lhs, Value rhs) -> Value {
    if (addsProducts && isa<IntegerType>(type))
      return function.create<arith::AddIOp>(lhs, rhs);
    if (addsProducts)
      return function.create<arith::AddFOp>(lhs, rhs);
    return cloneWith(combiner, {lhs, rhs}, lhs.getType());
  };
  auto foldHalves = [&](Value vector) {
    int64_t half = cast<VectorType>(vector.getType()).getNumElements() / 2;
    auto take = [&](int64_t first) -> Value {
      if (half == 1)
        return function.create<vector::ExtractOp>(vector, first);
      return function.create<vector::ShuffleOp>(
          vector, vector, llvm::to_vector(llvm::seq(first, first + half)));
    };
    Value low = take(0);
    return combine(low, take(half));
  };

  // The order of a sum must not depend on the tile that it falls in.
  int64_t width = tile.lanes * tile.vectors;
  Value neutral = function.create<arith::ConstantOp>(
      addsProducts ? function.getZeroAttr(type)
                   : arith::getNeutralElement(combiner).value_or(nullptr));
  SmallVector<Value> partial(elements.size(), toVector(wrap(neutral), width));
  DimExpr begin =
      lookUp(strips.front(), loop.getLowerBound()).index.value_or(0);
  DimExpr end = lookUp(strips.front(), loop.getUpperBound()).index.value_or(0);
  DimExpr done = 0;
  for (; width > 1; width /= 2) {
    // A known length has no loop to pay for at the narrower widths.
    bool isWidest = width == tile.lanes * tile.vectors;
    if (isWidest || width == tile.lanes || (end - begin).isConstant()) {
      for (Strip &element : elements)
        element.width = width;
      DimExpr steps = floorDiv(max(end - begin, 0), width);
      auto takeStep = [&](const DimExpr &step, ValueRange carried) {
        return emitIteration(loop, elements,
                             begin + step * width + function.getLane(width),
                             carried);
      };
      std::optional<SumBlocks> blocks =
          isWidest ? SumBlocks::plan(model, tile, loop, width) : std::nullopt;
      partial = blocks ? blocks->emit(function, 0, steps, /*stride=*/1, partial,
                                      takeStep)
                       : function.emitLoop(floorDiv(done, width), steps,
                                           partial, takeStep);
      done = steps * width;
    }
    for (Value &vector : partial)
      vector = foldHalves(vector);
  }
  for (auto [sum, total, element] :
       llvm::zip_equal(partial, totals, elements)) {
    total = combine(total, sum);
    element.width = 1;
  }
  totals = function.emitLoop(
      begin + done, end, totals, [&](const DimExpr &index, ValueRange carried) {
        return emitIteration(loop, elements, index, carried);
      });

  SmallVector<Value> results;
  auto *next = totals.begin();
  for (const Strip &strip : strips)
    results.push_back(
        gather(type, strip.width, [&](int64_t) { return *next++; }));
  return results;
}

void TileEmitter::emitReduction(scf::ForOp loop, Strips strips) {
  SmallVector<Value> initial;
  for (Strip &strip : strips)
    for (Value start : loop.getInitArgs())
      initial.push_back(toVector(lookUp(strip, start), strip.width));
  SmallVector<Value> results = tile.across && getCombiner(loop)
                                   ? emitLoopAcross(loop, strips, initial)
                                   : emitLoop(loop, strips, initial);
  auto *next = results.begin();
  for (Strip &strip : strips)
    for (Value result : loop.getResults())
      strip.values[result] = wrap(*next++);
}
