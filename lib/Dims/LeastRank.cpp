//===- LeastRank.cpp - Merging dimensions ---------------------------------===//

#include "PdOp/Dims/LeastRank.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {
/// What an operand does along one dimension of a broadcast.
enum class BroadcastRole : uint8_t { Spans, Repeats, Undecided };
} // namespace

static BroadcastRole getBroadcastRole(const DimExpr &extent,
                                      const DimExpr &result) {
  if (extent == result)
    return BroadcastRole::Spans;
  return extent == 1 ? BroadcastRole::Repeats : BroadcastRole::Undecided;
}

SimplifiedBroadcast pdop::simplifyBroadcast(ArrayRef<Dims> operands,
                                            ArrayRef<DimExpr> result) {
  SimplifiedBroadcast simplified{SmallVector<Dims, 2>(operands.size()), {}};
  SmallVector<BroadcastRole> previous;
  for (auto [axis, common] : llvm::enumerate(result)) {
    if (common == 1)
      continue;
    Dims extents;
    SmallVector<BroadcastRole> roles;
    for (const Dims &operand : operands) {
      size_t missing = result.size() - operand.size();
      extents.push_back(axis < missing ? 1 : operand[axis - missing]);
      roles.push_back(getBroadcastRole(extents.back(), common));
    }

    bool merges = !simplified.result.empty() && roles == previous &&
                  !llvm::is_contained(roles, BroadcastRole::Undecided);
    auto append = [&](Dims &shape, const DimExpr &extent) {
      if (merges)
        shape.back() *= extent;
      else
        shape.push_back(extent);
    };
    append(simplified.result, common);
    for (auto [shape, extent] : llvm::zip_equal(simplified.operands, extents))
      append(shape, extent);
    previous = std::move(roles);
  }
  return simplified;
}

Dims SimplifiedTranspose::getResult() const {
  return Dims(applyPermutation(operand, permutation));
}

SimplifiedTranspose pdop::simplifyTranspose(ArrayRef<DimExpr> operand,
                                            ArrayRef<int64_t> permutation) {
  SmallVector<int64_t> order(llvm::make_filter_range(
      permutation, [&](int64_t axis) { return operand[axis] != 1; }));

  // A run of axes that follow each other on both sides is known by its first.
  SimplifiedTranspose simplified;
  SmallVector<int64_t> runs;
  const int64_t *previous = nullptr;
  for (auto [axis, extent] : llvm::enumerate(operand)) {
    if (extent == 1)
      continue;
    const int64_t *place = llvm::find(order, static_cast<int64_t>(axis));
    if (previous && place == previous + 1) {
      simplified.operand.back() *= extent;
    } else {
      simplified.operand.push_back(extent);
      runs.push_back(*place);
    }
    previous = place;
  }
  for (int64_t axis : order)
    if (const int64_t *run = llvm::find(runs, axis); run != runs.end())
      simplified.permutation.push_back(run - runs.begin());
  return simplified;
}
