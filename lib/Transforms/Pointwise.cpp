//===- Pointwise.cpp - Convolutions that may be rearranged ----------------===//

#include "Pointwise.h"

#include "PdOp/Analysis/Exactness.h"

using namespace mlir;
using namespace mlir::pdop;

bool pdop::hasDenseInexactFilter(Conv2dOp op) {
  return op && op.getGroups() == 1 && op.getType().getElementType().isF32() &&
         hasInexactSums(op);
}

bool pdop::isPointwise(Conv2dOp op) {
  auto allAre = [](ArrayAttr list, int64_t number) {
    return llvm::all_of(list.getAsValueRange<IntegerAttr>(),
                        [&](const APInt &item) { return item == number; });
  };
  return hasDenseInexactFilter(op) &&
         op.getFilter().getType().getDimSize(2) == 1 &&
         op.getFilter().getType().getDimSize(3) == 1 &&
         allAre(op.getStridesAttr(), 1) && allAre(op.getPaddingsAttr(), 0);
}
