//===- SumBlocks.cpp - Long sums that do not drift ------------------------===//

#include "SumBlocks.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::pdop;

// What each kind of addition takes of the drift that one accumulator may have,
// which is 7e-6. Products get the most, since their blocks cost the most. Plain
// sums get less, since several often follow each other.
constexpr int64_t kAllowedDrift = 960;
constexpr int64_t kDriftOfProduct = 3;
constexpr int64_t kDriftOfTerm = 10;
constexpr int64_t kDriftOfBlock = 20;

static std::optional<int64_t> getDriftOfStep(const KernelModel &model,
                                             const Tile &tile, scf::ForOp loop);

/// The drift that this use gives a sum, if it only adds to it.
static std::optional<int64_t> getDrift(const KernelModel &model,
                                       const Tile &tile, OpOperand &sum) {
  Operation *op = sum.getOwner();
  if (isa<arith::AddFOp>(op))
    return kDriftOfTerm;
  if (auto fma = dyn_cast<math::FmaOp>(op); fma && &sum == &fma.getCMutable())
    return kDriftOfProduct;
  auto loop = dyn_cast<scf::ForOp>(op);
  std::optional<int64_t> step =
      loop ? getDriftOfStep(model, tile, loop) : std::nullopt;
  if (!step)
    return std::nullopt;
  int64_t trips = std::max<int64_t>(model.getTripCount(loop).getRange().max, 0);
  // Only the last few terms are not summed in lanes of their own.
  if (tile.across && getCombiner(loop))
    return kDriftOfBlock + std::min(trips, tile.lanes) * *step;
  if (std::optional<SumBlocks> blocks = SumBlocks::plan(model, tile, loop))
    return blocks->count.value_or(1) * kDriftOfBlock;
  return trips * *step;
}

/// Nothing unless `loop` only adds to one `f32`.
static std::optional<int64_t>
getDriftOfStep(const KernelModel &model, const Tile &tile, scf::ForOp loop) {
  if (loop.getNumResults() != 1 || !loop.getResult(0).getType().isF32())
    return std::nullopt;
  int64_t total = 0;
  Value sum = loop.getRegionIterArgs().front();
  while (sum != loop.getYieldedValues().front()) {
    // A test for padding may keep the sum as it was.
    arith::SelectOp keeps;
    SmallVector<OpOperand *, 1> additions;
    for (OpOperand &use : sum.getUses()) {
      auto select = dyn_cast<arith::SelectOp>(use.getOwner());
      if (select && !keeps && select.getFalseValue() == sum)
        keeps = select;
      else
        additions.push_back(&use);
    }
    std::optional<int64_t> drift = additions.size() == 1
                                       ? getDrift(model, tile, *additions[0])
                                       : std::nullopt;
    if (!drift)
      return std::nullopt;
    total += *drift;
    sum = additions[0]->getOwner()->getResult(0);
    if (keeps && (keeps.getTrueValue() != sum || !sum.hasOneUse()))
      return std::nullopt;
    if (keeps)
      sum = keeps;
  }
  return total;
}

std::optional<SumBlocks> SumBlocks::plan(const KernelModel &model,
                                         const Tile &tile, scf::ForOp loop,
                                         int64_t width) {
  int64_t drift = getDriftOfStep(model, tile, loop).value_or(0);
  if (drift == 0)
    return std::nullopt;
  int64_t longest = std::max<int64_t>(kAllowedDrift / drift, 1);
  int64_t steps = model.getTripCount(loop).getRange().max / width;
  if (steps <= longest)
    return std::nullopt;
  int64_t unit = longest % kLongestStride == 0 ? kLongestStride : 1;
  if (steps > longest * (kAllowedDrift / kDriftOfBlock))
    return SumBlocks{longest, std::nullopt};
  int64_t count = llvm::divideCeilSigned(steps, longest);
  return SumBlocks{llvm::divideCeilSigned(steps, count * unit) * unit, count};
}

/// Moves each partial sum into its total, except what that rounds off.
static SmallVector<Value> settle(KernelFunction &function, ValueRange totals,
                                 ValueRange partials) {
  SmallVector<Value> results;
  SmallVector<Value> rests;
  for (auto [total, partial] : llvm::zip_equal(totals, partials)) {
    Value next = function.create<arith::AddFOp>(total, partial);
    Value rest = function.create<arith::SubFOp>(
        partial, function.create<arith::SubFOp>(next, total));
    // An infinite total has no rest, which would make it NaN.
    Value zero = function.create<arith::ConstantOp>(
        function.getZeroAttr(rest.getType()));
    Value isFinite = function.create<arith::CmpFOp>(
        arith::CmpFPredicate::OEQ, function.create<arith::SubFOp>(next, next),
        zero);
    results.push_back(next);
    rests.push_back(function.create<arith::SelectOp>(isFinite, rest, zero));
  }
  results.append(rests);
  return results;
}

SmallVector<Value> SumBlocks::emit(KernelFunction &function,
                                   const DimExpr &begin, const DimExpr &end,
                                   int64_t stride, ValueRange initial,
                                   KernelFunction::LoopBody body) const {
  assert(steps % stride == 0 && "a block must end where a stride does");
  int64_t calls = steps / stride;
  DimExpr blocks = ceilDiv(end - begin, calls);
  auto emitBlock = [&](const DimExpr &block, ValueRange partials) {
    DimExpr first = begin + block * calls;
    DimExpr past = first + calls;
    return function.emitLoop(
        first, blocks * calls == end - begin ? past : min(past, end), partials,
        body);
  };
  auto add = [&](ValueRange totals, ValueRange partials) {
    SmallVector<Value> sums;
    for (auto [total, partial] : llvm::zip_equal(totals, partials))
      sums.push_back(function.create<arith::AddFOp>(total, partial));
    return sums;
  };
  SmallVector<Value> zeros;
  for (Type type : initial.getTypes())
    zeros.push_back(
        function.create<arith::ConstantOp>(function.getZeroAttr(type)));
  if (count)
    return function.emitLoop(0, blocks, initial,
                             [&](const DimExpr &block, ValueRange totals) {
                               return add(totals, emitBlock(block, zeros));
                             });

  // The totals are carried before the partial sums. Most such sums turn out to
  // be one block, which has nothing to settle.
  size_t size = initial.size();
  SmallVector<Value> carried(initial);
  carried.append(zeros);
  carried = function.emitLoop(
      0, blocks, carried, [&](const DimExpr &block, ValueRange before) {
        SmallVector<Value> after = function.emitLoop(
            0, min(block, 1), before, [&](const DimExpr &, ValueRange sums) {
              return settle(function, sums.take_front(size),
                            sums.drop_front(size));
            });
        llvm::copy(emitBlock(block, ArrayRef(after).drop_front(size)),
                   after.begin() + size);
        return after;
      });
  return add(ArrayRef(carried).take_front(size),
             ArrayRef(carried).drop_front(size));
}
