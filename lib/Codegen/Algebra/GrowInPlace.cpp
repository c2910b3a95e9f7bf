//===- GrowInPlace.cpp - Tensors that a loop extends ----------------------===//

#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_GROWINPLACE
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static bool startsAtOrigin(OffsetSizeAndStrideOpInterface slice) {
  return llvm::all_of(slice.getMixedOffsets(), isZeroIndex) &&
         slice.hasUnitStride();
}

/// Whether `tensor` is a value that a loop carries, or an update of one.
static bool isCarried(Value tensor) {
  Operation *producer = tensor.getDefiningOp();
  if (auto update = dyn_cast_if_present<tensor::InsertSliceOp>(producer))
    return isCarried(update.getDest());
  if (isa_and_present<rt::ResizeOp, tensor::CastOp>(producer))
    return isCarried(producer->getOperand(0));
  if (isa_and_present<scf::IfOp, scf::WhileOp>(producer))
    return producer->getParentOfType<scf::WhileOp>();
  return !producer && isa<scf::WhileOp>(tensor.getParentBlock()->getParentOp());
}

static void replaceWithResize(tensor::InsertSliceOp copy) {
  auto larger = copy.getDest().getDefiningOp<tensor::EmptyOp>();
  auto kept = copy.getSource().getDefiningOp<tensor::ExtractSliceOp>();
  int64_t rank = copy.getType().getRank();
  if (!larger || !kept || !startsAtOrigin(copy) || !startsAtOrigin(kept) ||
      rank == 0 || kept.getType().getRank() != rank ||
      kept.getSourceType().getRank() != rank || !isCarried(kept.getSource()))
    return;
  OpBuilder builder(copy);
  copy.replaceAllUsesWith(
      builder
          .create<rt::ResizeOp>(
              copy.getLoc(), copy.getType(), kept.getSource(),
              getValueOrCreateConstantIndexOp(builder, copy.getLoc(),
                                              larger.getMixedSizes()))
          .getResult());
  copy.erase();
  if (kept.use_empty())
    kept.erase();
}

namespace {

struct GrowInPlace : pdop::impl::GrowInPlaceBase<GrowInPlace> {
  void runOnOperation() override { getOperation().walk(replaceWithResize); }
};

} // namespace
