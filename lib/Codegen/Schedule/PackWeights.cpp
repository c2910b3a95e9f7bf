//===- PackWeights.cpp - Weights in the order of their use ----------------===//

#include "../Support/KernelModel.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_PACKWEIGHTS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// One dimension of packed weights.
struct PackedAxis {
  Value index;
  int64_t extent;
  /// In the original weights.
  int64_t stride;
  /// The symbol of the innermost loop that the index depends on.
  unsigned depth;
};

} // namespace

static void packRead(const KernelModel &model, const Tile &tile,
                     memref::LoadOp load) {
  auto weight = load.getMemRef().getDefiningOp<rt::WeightOp>();
  std::optional<ConstantData> data = ConstantData::get(weight.getValue());
  if (!data || data->type.getNumElements() == 0 || weight.getStrides())
    return;

  ArrayRef<int64_t> shape = data->type.getShape();
  SmallVector<PackedAxis> axes;
  for (auto [index, extent, stride] :
       llvm::zip_equal(load.getIndices(), shape, data->getStrides(shape))) {
    unsigned depth = 0;
    model.getIndex(index).walk(
        [&](const Atom &atom) { depth = std::max(depth, atom->symbol); });
    axes.push_back({index, extent, stride, depth});
  }
  llvm::stable_sort(axes, [](const PackedAxis &a, const PackedAxis &b) {
    return a.depth < b.depth;
  });

  OpBuilder builder(load);
  const KernelModel::Loop *columns = model.getColumns();
  auto *channels = llvm::find_if(axes, [&](const PackedAxis &axis) {
    return columns && model.getIndex(axis.index) == columns->index &&
           columns->extent == axis.extent;
  });
  if (channels != axes.end() && !tile.across) {
    int64_t width = tile.getColumns();
    auto apply = [&, index = channels->index](AffineExpr expr) -> Value {
      return builder.create<affine::AffineApplyOp>(
          load.getLoc(), AffineMap::get(1, 0, expr), index);
    };
    AffineExpr channel = builder.getAffineDimExpr(0);
    PackedAxis inPanel{apply(channel % width), width, channels->stride, 0};
    *channels = {apply(channel.floorDiv(width)),
                 llvm::divideCeilSigned(channels->extent, width),
                 channels->stride * width, 0};
    axes.push_back(inPanel);
  }

  SmallVector<int64_t> packedShape;
  SmallVector<int64_t> strides;
  SmallVector<Value> indices;
  for (const PackedAxis &axis : axes) {
    packedShape.push_back(axis.extent);
    strides.push_back(axis.stride);
    indices.push_back(axis.index);
  }
  builder.setInsertionPoint(weight);
  load.getMemrefMutable().set(builder.create<rt::WeightOp>(
      weight.getLoc(), MemRefType::get(packedShape, load.getType()),
      weight.getValue(), builder.getDenseI64ArrayAttr(strides)));
  load.getIndicesMutable().assign(indices);
  if (weight->use_empty())
    weight.erase();
}

namespace {

struct PackWeights : pdop::impl::PackWeightsBase<PackWeights> {
  void runOnOperation() override {
    getOperation().walk([&](kernel::ComputeOp kernel) {
      FailureOr<KernelModel> model = KernelModel::build(kernel);
      if (failed(model))
        return signalPassFailure();
      for (const KernelModel::Read &read : model->getReads())
        if (read.isWeight && read.loop)
          packRead(*model, Tile::get(kernel), read.load);
    });
  }
};

} // namespace
