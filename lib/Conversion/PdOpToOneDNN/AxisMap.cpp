//===- AxisMap.cpp - Tensors as oneDNN wants them -------------------------===//

#include "AxisMap.h"

using namespace mlir;
using namespace mlir::pdop;

AxisMap AxisMap::getIdentity(int64_t rank) {
  return {llvm::to_vector(llvm::seq(rank))};
}

AxisMap AxisMap::dropLeadingSources(int64_t count) const {
  AxisMap result = *this;
  for (int64_t &source : result.sources)
    source = source < count ? kUnit : source - count;
  return result;
}

AxisMap AxisMap::invert() const {
  AxisMap inverse;
  inverse.sources.resize(sources.size() - llvm::count(sources, kUnit));
  for (auto [axis, source] : llvm::enumerate(sources))
    if (source != kUnit)
      inverse.sources[source] = static_cast<int64_t>(axis);
  return inverse;
}

Dims AxisMap::apply(ArrayRef<DimExpr> shape) const {
  Dims result;
  for (int64_t source : sources)
    result.push_back(source == kUnit ? 1 : shape[source]);
  return result;
}

Tensor AxisMap::apply(Tensor tensor) const {
  SmallVector<int64_t> order = sources;
  llvm::erase(order, kUnit);
  bool moves = !llvm::is_sorted(order);
  for (int64_t axis : llvm::seq(tensor.getRank()))
    if (!llvm::is_contained(order, axis))
      order.push_back(axis);
  Tensor result = moves ? transpose(tensor, order) : tensor;
  if (order == sources)
    return result;

  std::vector<Tensor> extents;
  for (int64_t source : sources)
    extents.push_back(source == kUnit ? tensor.getFormula().integers(1)
                                      : tensor.extent(source));
  return reshape(result, extents);
}
