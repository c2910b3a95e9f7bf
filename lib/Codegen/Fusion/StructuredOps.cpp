//===- StructuredOps.cpp - linalg ops to kernels --------------------------===//

#include "StructuredOps.h"

#include "../Support/KernelBuilding.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

/// The multiplication in a body that only adds a product to its one result.
static Operation *findProduct(linalg::LinalgOp op) {
  Value partial = op.getBlock()->getArguments().back();
  Operation *sum = op.getBlock()->back().getOperand(0).getDefiningOp();
  if (op.getNumDpsInits() != 1 || !partial.hasOneUse() ||
      !isa_and_present<arith::AddFOp, arith::AddIOp>(sum) ||
      sum->getOperand(0) != partial || partial.getType().isIndex())
    return nullptr;
  Operation *product = sum->getOperand(1).getDefiningOp();
  bool isStraight = llvm::all_of(*op.getBlock(), [](Operation &step) {
    return step.getNumRegions() == 0;
  });
  return isStraight && isa_and_present<arith::MulFOp, arith::MulIOp>(product)
             ? product
             : nullptr;
}

namespace {

/// Builds what computes one element of a `linalg` op's results.
class ElementBuilder {
public:
  ElementBuilder(OpBuilder &outside, linalg::LinalgOp op);

  SmallVector<Value> build(OpBuilder &builder, ValueRange indices);

private:
  Value readInput(OpBuilder &builder, OpOperand *input);
  /// Copies the body for one step of the reductions.
  IRMapping buildStep(OpBuilder &builder, ValueRange step, ValueRange partial);

  linalg::LinalgOp op;
  Location loc;
  SmallVector<AffineMap> maps;
  /// The loops that the results do not run through, outermost first.
  SmallVector<unsigned> reductions;
  SmallVector<OpFoldResult> extents;
  /// The current index of each of the op's loops.
  SmallVector<Value> loops;
};

} // namespace

ElementBuilder::ElementBuilder(OpBuilder &outside, linalg::LinalgOp op)
    : op(op), loc(op.getLoc()), maps(op.getIndexingMapsArray()),
      loops(op.getNumLoops()) {
  for (unsigned loop : llvm::seq(op.getNumLoops()))
    if (!maps.back().isFunctionOfDim(loop))
      reductions.push_back(loop);
  if (reductions.empty())
    return;
  // A window's loops go outside that of its channels, whatever the layout, so
  // that the innermost loop meets no border.
  std::stable_partition(
      reductions.begin(), reductions.end(), [&](unsigned loop) {
        return !llvm::is_contained(maps.front().getResults(),
                                   outside.getAffineDimExpr(loop));
      });
  SmallVector<Range> ranges = op.createLoopRanges(outside, loc);
  for (unsigned loop : reductions)
    extents.push_back(ranges[loop].size);
}

Value ElementBuilder::readInput(OpBuilder &builder, OpOperand *input) {
  Value tensor = input->get();
  if (!isa<TensorType>(tensor.getType()))
    return tensor;
  AffineMap map = maps[input->getOperandNumber()];
  SmallVector<Value> indices;
  for (unsigned i = 0; i < map.getNumResults(); ++i)
    indices.push_back(getValueOrCreateConstantIndexOp(
        builder, loc,
        affine::makeComposedFoldedAffineApply(builder, loc, map.getSubMap(i),
                                              getAsOpFoldResult(loops))));
  // The weights of a reduction are packed later, in whatever order they have.
  if (auto transpose = tensor.getDefiningOp<linalg::TransposeOp>();
      transpose && !reductions.empty() &&
      matchPattern(transpose.getInput(), m_Constant())) {
    tensor = transpose.getInput();
    indices = applyPermutation(
        indices, invertPermutationVector(transpose.getPermutation()));
  }
  return builder.create<tensor::ExtractOp>(loc, tensor, indices);
}

IRMapping ElementBuilder::buildStep(OpBuilder &builder, ValueRange step,
                                    ValueRange partial) {
  for (auto [loop, index] : llvm::zip_equal(reductions, step))
    loops[loop] = index;
  IRMapping copies;
  for (OpOperand *input : op.getDpsInputOperands())
    if (Value argument = op.getBlock()->getArgument(input->getOperandNumber());
        !argument.use_empty())
      copies.map(argument, readInput(builder, input));
  copies.map(op.getBlock()->getArguments().take_back(partial.size()), partial);
  for (Operation &nested : op.getBlock()->without_terminator()) {
    if (auto index = dyn_cast<linalg::IndexOp>(nested))
      copies.map(index.getResult(), loops[index.getDim()]);
    else
      builder.clone(nested, copies)->walk([&](linalg::IndexOp inner) {
        inner.replaceAllUsesWith(loops[inner.getDim()]);
        inner.erase();
      });
  }
  return copies;
}

SmallVector<Value> ElementBuilder::build(OpBuilder &builder,
                                         ValueRange indices) {
  for (auto [axis, index] : llvm::enumerate(indices))
    loops[maps.back().getDimPosition(axis)] = index;
  SmallVector<Value> initial;
  for (Value init : op.getDpsInits())
    initial.push_back(builder.create<tensor::ExtractOp>(loc, init, indices));

  bool hasOneStep = llvm::all_of(extents, [](OpFoldResult extent) {
    return isConstantIntValue(extent, 1);
  });
  if (Operation *product = findProduct(op); product && !hasOneStep) {
    auto getFactors = [&](OpBuilder &nested, ValueRange step) {
      // The copies of the product and of the sum are left unused.
      IRMapping copies = buildStep(nested, step, initial);
      return std::array{copies.lookupOrDefault(product->getOperand(0)),
                        copies.lookupOrDefault(product->getOperand(1))};
    };
    return {buildContraction(
        builder, loc, extents, initial.front(),
        op->hasAttr(kernel::KernelDialect::kInexactAttrName), getFactors)};
  }

  auto repeat = [&](int64_t number) {
    return SmallVector<Value>(
        extents.size(), builder.create<arith::ConstantIndexOp>(loc, number));
  };
  auto takeStep = [&](OpBuilder &nested, Location, ValueRange step,
                      ValueRange partial) {
    IRMapping copies = buildStep(nested, step, partial);
    return llvm::map_to_vector(
        op.getBlock()->back().getOperands(),
        [&](Value value) { return copies.lookupOrDefault(value); });
  };
  SmallVector<Value> zeros = repeat(0);
  SmallVector<Value> ones = repeat(1);
  return scf::buildLoopNest(
             builder, loc, zeros,
             getValueOrCreateConstantIndexOp(builder, loc, extents), ones,
             initial, takeStep)
      .results;
}

LogicalResult pdop::formFromLinalg(RewriterBase &rewriter,
                                   linalg::LinalgOp op) {
  if (!op.hasPureTensorSemantics())
    return op->emitOpError("must work on tensors to become a kernel");
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  if (!maps.back().isProjectedPermutation() ||
      !llvm::all_equal(ArrayRef(maps).take_back(op.getNumDpsInits())))
    return op->emitOpError(
        "must write all its results at the same loop indices");

  Location loc = op.getLoc();
  ElementBuilder element(rewriter, op);
  SmallVector<Value> destinations;
  for (Value init : op.getDpsInits())
    destinations.push_back(rewriter.create<tensor::EmptyOp>(
        loc, tensor::getMixedSizes(rewriter, loc, init),
        getElementTypeOrSelf(init)));
  rewriter.replaceOp(
      op, buildKernel(rewriter, loc, destinations, getKernelLabel(op),
                      [&](OpBuilder &nested, ValueRange indices) {
                        return element.build(nested, indices);
                      }));
  return success();
}
