//===- SimplifyBuffers.cpp - Reshapes and copies of buffers ---------------===//

#include "../Support/KernelBuilding.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/Kernel/BandHazards.h"
#include "PdOp/Dialect/PdOp/Dialect.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_SIMPLIFYBUFFERS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// The extents that a reshape reads from a buffer. Bufferization has stored
/// them there one by one, if they came from `tensor.from_elements`.
static SmallVector<OpFoldResult> getReshapeSizes(OpBuilder &builder,
                                                 memref::ReshapeOp reshape) {
  auto type = cast<MemRefType>(reshape.getType());
  SmallVector<OpFoldResult> sizes(type.getRank());
  for (Operation *user : reshape.getShape().getUsers())
    if (auto store = dyn_cast<memref::StoreOp>(user))
      if (std::optional<int64_t> axis =
              getConstantIntValue(store.getIndices()[0]))
        sizes[*axis] = store.getValue();

  Location loc = reshape.getLoc();
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    if (!type.isDynamicDim(axis)) {
      size = builder.getIndexAttr(type.getDimSize(axis));
      continue;
    }
    Value value = size ? size.get<Value>()
                       : builder.create<memref::LoadOp>(
                             loc, reshape.getShape(),
                             builder.create<arith::ConstantIndexOp>(loc, axis)
                                 .getResult());
    size = getValueOrCreateCastToIndexLike(builder, loc, builder.getIndexType(),
                                           value);
  }
  return sizes;
}

static void replaceWithCast(IRRewriter &rewriter, Operation *reshape,
                            ArrayRef<OpFoldResult> sizes) {
  Location loc = reshape->getLoc();
  auto type = cast<MemRefType>(reshape->getResult(0).getType());
  SmallVector<int64_t> known = getStridesAndOffset(type).first;
  SmallVector<OpFoldResult> strides(sizes.size());
  Value stride = rewriter.create<arith::ConstantIndexOp>(loc, 1);
  for (size_t axis = sizes.size(); axis-- > 0;) {
    strides[axis] = stride;
    if (!ShapedType::isDynamic(known[axis]))
      strides[axis] = rewriter.getIndexAttr(known[axis]);
    stride = rewriter.createOrFold<arith::MulIOp>(
        loc, stride,
        getValueOrCreateConstantIndexOp(rewriter, loc, sizes[axis]));
  }
  rewriter.replaceOpWithNewOp<memref::ReinterpretCastOp>(
      reshape, type, reshape->getOperand(0), rewriter.getIndexAttr(0), sizes,
      strides);
}

static void replaceWithKernel(IRRewriter &rewriter, memref::CopyOp copy) {
  Location loc = copy.getLoc();
  buildKernel(
      rewriter, loc, copy.getTarget(), describeInLayer("copy", loc),
      [&](OpBuilder &builder, ValueRange indices) -> SmallVector<Value> {
        return {builder.create<memref::LoadOp>(loc, copy.getSource(), indices)};
      });
  rewriter.eraseOp(copy);
}

/// Whether each iteration passes on a new buffer as value `number`, and as no
/// other value.
static bool yieldsOwnBuffer(scf::WhileOp loop, unsigned number) {
  auto roots =
      llvm::map_to_vector(loop.getYieldOp().getResults(), getUnderlyingBuffer);
  auto isKnown = [](Value root) {
    return !isa<MemRefType>(root.getType()) || isa<BlockArgument>(root) ||
           root.getDefiningOp<memref::AllocOp>();
  };
  Value root = roots[number];
  return root.getDefiningOp<memref::AllocOp>() &&
         root.getParentBlock() == loop.getAfterBody() &&
         llvm::count(roots, root) == 1 && llvm::all_of(roots, isKnown);
}

/// Bufferization copies each carried value that is not updated in place, in
/// case it is shared. The initial value never is, since a loop counts as
/// writing it.
static void passOnWithoutCopies(scf::WhileOp loop) {
  for (auto copy : llvm::make_early_inc_range(
           loop.getBeforeBody()->getOps<memref::CopyOp>())) {
    auto carried = dyn_cast<BlockArgument>(copy.getSource());
    auto target = copy.getTarget().getDefiningOp<memref::AllocOp>();
    auto onlyPassesOn = [&](Operation *user) {
      return user == copy || isa<memref::DimOp, scf::ConditionOp>(user);
    };
    if (!carried || carried.getOwner() != loop.getBeforeBody() || !target ||
        target.getType() != carried.getType() ||
        !llvm::all_of(target->getUsers(), onlyPassesOn) ||
        !llvm::all_of(carried.getUsers(), onlyPassesOn) ||
        llvm::is_contained(loop.getConditionOp().getArgs(), carried) ||
        !yieldsOwnBuffer(loop, carried.getArgNumber()))
      continue;
    copy.erase();
    target.replaceAllUsesWith(carried);
    target.erase();
  }
}

namespace {

struct SimplifyBuffers : pdop::impl::SimplifyBuffersBase<SimplifyBuffers> {
  void runOnOperation() override {
    getOperation().walk(passOnWithoutCopies);
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](Operation *op) {
      rewriter.setInsertionPoint(op);
      if (auto copy = dyn_cast<memref::CopyOp>(op);
          copy && isa<MemRefType>(copy.getTarget().getType()))
        return replaceWithKernel(rewriter, copy);
      if (!isa<memref::ReshapeOp, memref::CollapseShapeOp,
               memref::ExpandShapeOp>(op))
        return;
      auto type = dyn_cast<MemRefType>(op->getResult(0).getType());
      if (!type || !type.getLayout().isIdentity())
        return;
      if (auto reshape = dyn_cast<memref::ReshapeOp>(op))
        replaceWithCast(rewriter, op, getReshapeSizes(rewriter, reshape));
      else if (type.hasStaticShape())
        replaceWithCast(rewriter, op,
                        getAsIndexOpFoldResult(&getContext(), type.getShape()));
    });
  }
};

} // namespace
