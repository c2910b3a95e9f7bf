//===- FormKernels.cpp - Tensor ops to kernels ----------------------------===//

#include "../Support/KernelBuilding.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "StructuredOps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_FORMKERNELS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static LogicalResult formFromPad(IRRewriter &rewriter, tensor::PadOp pad) {
  Value padding = pad.getConstantPaddingValue();
  if (!padding || pad->isAncestor(padding.getParentBlock()->getParentOp()))
    return pad.emitOpError(
        "must pad with a value from outside to become a kernel");

  Location loc = pad.getLoc();
  ReifiedRankedShapedTypeDims shapes;
  if (failed(reifyResultShapes(rewriter, pad, shapes)))
    return failure();
  Value destination =
      rewriter.create<tensor::EmptyOp>(loc, shapes.front(), padding.getType());
  SmallVector<Value> sizes = getValueOrCreateConstantIndexOp(
      rewriter, loc, tensor::getMixedSizes(rewriter, loc, pad.getSource()));
  SmallVector<Value> before =
      getValueOrCreateConstantIndexOp(rewriter, loc, pad.getMixedLowPad());
  llvm::SmallBitVector padded = pad.getPaddedDims();

  auto computeElement = [&](OpBuilder &b,
                            ValueRange indices) -> SmallVector<Value> {
    SmallVector<Value> source(indices);
    for (unsigned axis : padded.set_bits())
      source[axis] = b.create<arith::SubIOp>(loc, indices[axis], before[axis]);
    return {buildPaddedRead(b, loc, pad.getSource(), source, sizes, padded,
                            padding)};
  };
  rewriter.replaceOp(pad, buildKernel(rewriter, loc, destination,
                                      getKernelLabel(pad), computeElement));
  return success();
}

static void formFromSlice(IRRewriter &rewriter, tensor::ExtractSliceOp slice) {
  Location loc = slice.getLoc();
  Value destination =
      rewriter.create<tensor::EmptyOp>(loc, slice.getType(), slice.getSizes());
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  auto computeElement = [&](OpBuilder &b,
                            ValueRange indices) -> SmallVector<Value> {
    SmallVector<Value> source =
        getValueOrCreateConstantIndexOp(b, loc, slice.getMixedOffsets());
    auto index = indices.begin();
    for (auto [axis, stride] : llvm::enumerate(slice.getMixedStrides())) {
      if (dropped[axis])
        continue;
      Value step = b.createOrFold<arith::MulIOp>(
          loc, *index++, getValueOrCreateConstantIndexOp(b, loc, stride));
      source[axis] = b.createOrFold<arith::AddIOp>(loc, step, source[axis]);
    }
    return {b.create<tensor::ExtractOp>(loc, slice.getSource(), source)};
  };
  rewriter.replaceOp(slice, buildKernel(rewriter, loc, destination,
                                        getKernelLabel(slice), computeElement));
}

/// Copies with a kernel that writes in place, which the source's producer can
/// then fuse into.
static void formFromInsertion(IRRewriter &rewriter,
                              tensor::InsertSliceOp insert) {
  Location loc = insert.getLoc();
  Value source = insert.getSource();
  Value place = rewriter.create<tensor::ExtractSliceOp>(
      loc, insert.getSourceType(), insert.getDest(), insert.getMixedOffsets(),
      insert.getMixedSizes(), insert.getMixedStrides());
  kernel::ComputeOp copy =
      buildKernel(rewriter, loc, place, describeInLayer("concat", loc),
                  [&](OpBuilder &b, ValueRange indices) -> SmallVector<Value> {
                    return {b.create<tensor::ExtractOp>(loc, source, indices)};
                  });
  insert.getSourceMutable().set(copy.getResult(0));
}

static LogicalResult formFromConstant(IRRewriter &rewriter,
                                      arith::ConstantOp constant) {
  auto type = dyn_cast<RankedTensorType>(constant.getType());
  if (!type)
    return success();
  auto value = cast<ElementsAttr>(constant.getValue());
  if (!isa<DenseElementsAttr>(value) && !ConstantData::get(value))
    return constant.emitError("the data of this constant is missing");

  auto splat = dyn_cast<SplatElementsAttr>(value);
  if (splat && !type.getElementType().isUnsignedInteger()) {
    Value scalar = rewriter.create<arith::ConstantOp>(
        constant.getLoc(), splat.getSplatValue<TypedAttr>());
    for (Operation *user : llvm::make_early_inc_range(constant->getUsers()))
      if (isa<tensor::ExtractOp>(user))
        rewriter.replaceOp(user, scalar);
  }
  Value buffer = rewriter.create<rt::WeightOp>(constant.getLoc(), value);
  rewriter.replaceOpWithNewOp<bufferization::ToTensorOp>(constant, buffer,
                                                         /*restrict=*/true);
  return success();
}

namespace {

struct FormKernels : pdop::impl::FormKernelsBase<FormKernels> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    SmallVector<Operation *> ops;
    SmallVector<Operation *> constants;
    getOperation().walk([&](Operation *op) {
      if (isa<arith::ConstantOp>(op))
        constants.push_back(op);
      else if (isa<linalg::LinalgOp, tensor::PadOp, tensor::ExtractSliceOp,
                   tensor::InsertSliceOp>(op))
        ops.push_back(op);
    });
    // Readers go before their operands, so that they can look through those.
    // Constants come last, when every read of them is explicit.
    std::reverse(ops.begin(), ops.end());
    llvm::erase_if(constants, [](Operation *op) {
      return !isa<TensorType>(op->getResult(0).getType());
    });
    for (Operation *op : llvm::concat<Operation *>(ops, constants)) {
      if (isOpTriviallyDead(op)) {
        rewriter.eraseOp(op);
        continue;
      }
      rewriter.setInsertionPoint(op);
      LogicalResult result = success();
      TypeSwitch<Operation *>(op)
          .Case([&](linalg::LinalgOp op) {
            result = formFromLinalg(rewriter, op);
          })
          .Case([&](tensor::PadOp op) { result = formFromPad(rewriter, op); })
          .Case([&](tensor::ExtractSliceOp op) { formFromSlice(rewriter, op); })
          .Case([&](tensor::InsertSliceOp op) {
            formFromInsertion(rewriter, op);
          })
          .Case([&](arith::ConstantOp op) {
            result = formFromConstant(rewriter, op);
          });
      if (failed(result))
        return signalPassFailure();
    }
  }
};

} // namespace
