//===- GroupKernels.cpp - Kernels in bands of rows ------------------------===//

#include "../Support/ByteCount.h"
#include "../Support/KernelCost.h"
#include "KernelGroup.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Transforms/DeadOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_GROUPKERNELS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

class BandBuilder {
public:
  BandBuilder(const KernelGroup &group, IndexValues &values)
      : group(group), values(values),
        b(group.kernels.front()->getLoc(), group.kernels.front()) {}

  LogicalResult build(const TargetCpu &target);

private:
  Value emit(const DimExpr &expr) { return values.emit(b, b.getLoc(), expr); }
  /// Makes `expr` a symbol, so that what is derived from it stays short.
  DimExpr name(const DimExpr &expr) {
    return values.lookUp(emit(expr), Interval::atLeast(0));
  }
  SmallVector<OpFoldResult> getSizes(Value buffer);
  DimExpr getRows(Value buffer);
  DimExpr getRowBytes(Value buffer);
  DimExpr getRowsPerBand(const TargetCpu &target);

  RowRange getNeededRows(Value buffer, bool isPrivate);
  Value buildPart(Value whole, Value output, const DimExpr &image,
                  const RowRange &rows);
  void shiftIndices(kernel::ComputeOp kernel, const DimExpr &row);
  void redirectLoads(Value buffer, Value window, const DimExpr &row);
  void cutBuffer(Value buffer, const KernelGroup::Buffer &description);

  const KernelGroup &group;
  IndexValues &values;
  ImplicitLocOpBuilder b;
  DimExpr firstImage;
  Value images;
  RowRange band;
  /// The rows that each kernel computes in a band.
  DenseMap<Operation *, RowRange> computed;
};

} // namespace

SmallVector<OpFoldResult> BandBuilder::getSizes(Value buffer) {
  auto alloc = buffer.getDefiningOp<memref::AllocOp>();
  return getMixedValues(alloc.getType().getShape(), alloc.getDynamicSizes(), b);
}

DimExpr BandBuilder::getRows(Value buffer) {
  return values.lookUp(getSizes(buffer)[kRowAxis], Interval::atLeast(0));
}

DimExpr BandBuilder::getRowBytes(Value buffer) {
  DimExpr bytes = getElementBytes(buffer.getType());
  SmallVector<OpFoldResult> sizes = getSizes(buffer);
  for (OpFoldResult size : llvm::drop_begin(sizes, kRowAxis + 1))
    bytes *= values.lookUp(size, Interval::atLeast(0));
  return bytes;
}

/// Each band reads all the weights, so large ones call for large bands.
DimExpr BandBuilder::getRowsPerBand(const TargetCpu &target) {
  constexpr int64_t kFractions = 16;
  DimExpr bytes;
  for (const auto &[buffer, description] : group.buffers)
    bytes += getRowBytes(buffer) *
             std::llround(std::ceil(description.scale * kFractions));
  constexpr int64_t kLargestBand = 12 << 20;
  int64_t budget = std::min(
      target.levelTwoBytes / 2 + 2 * group.getWeightBytes(), kLargestBand);
  return floorDiv(budget * kFractions, max(bytes, 1));
}

RowRange BandBuilder::getNeededRows(Value buffer, bool isPrivate) {
  DimExpr rows = getRows(buffer);
  DimExpr lastRows = getRows(group.buffers.front().first);
  std::optional<RowRange> needed;
  auto include = [&](const RowRange &more) {
    needed = needed ? RowRange{min(needed->first, more.first),
                               max(needed->past, more.past)}
                    : more;
  };
  for (const auto &[reader, reach] : group.buffers.find(buffer)->second.readers)
    include(reach.getRows(computed.at(reader)));
  // Later ops need every row, even one that no band reads.
  if (!isPrivate && rows == lastRows)
    include(band);
  else if (!isPrivate)
    include({floorDiv(band.first * rows, max(lastRows, 1)),
             rows - floorDiv((lastRows - band.past) * rows, max(lastRows, 1))});
  // Padding reads the window's first row, so there must be one.
  RowRange reach = needed.value_or(band);
  DimExpr first = name(max(min(reach.first, rows - 1), 0));
  return {first, name(min(max(reach.past, first + 1), rows))};
}

/// The part of `whole` that a band writes of what was `output`.
Value BandBuilder::buildPart(Value whole, Value output, const DimExpr &image,
                             const RowRange &rows) {
  SmallVector<OpFoldResult> sizes = getSizes(getWholeAllocation(output));
  SmallVector<OpFoldResult> offsets(sizes.size(), b.getIndexAttr(0));
  SmallVector<OpFoldResult> strides(sizes.size(), b.getIndexAttr(1));
  if (auto part = output.getDefiningOp<memref::SubViewOp>()) {
    offsets = part.getMixedOffsets();
    sizes = part.getMixedSizes();
    strides = part.getMixedStrides();
  }
  offsets[kImageAxis] = getAsOpFoldResult(emit(image));
  sizes[kImageAxis] = getAsOpFoldResult(images);
  offsets[kRowAxis] = emit(rows.first);
  sizes[kRowAxis] = emit(rows.past - rows.first);
  return b.create<memref::SubViewOp>(whole, offsets, sizes, strides);
}

/// Makes the kernel's indices count from the start of its whole result.
void BandBuilder::shiftIndices(kernel::ComputeOp kernel, const DimExpr &row) {
  auto inside = OpBuilder::atBlockBegin(kernel.getBody());
  for (unsigned axis : {kImageAxis, kRowAxis}) {
    Value index = kernel.getBody()->getArgument(axis);
    if (index.use_empty())
      continue;
    auto shifted = inside.create<arith::AddIOp>(
        kernel.getLoc(), index, emit(axis == kRowAxis ? row : firstImage));
    index.replaceAllUsesExcept(shifted, shifted);
  }
}

void BandBuilder::redirectLoads(Value buffer, Value window,
                                const DimExpr &row) {
  for (Operation *user : llvm::to_vector(buffer.getUsers())) {
    auto load = dyn_cast<memref::LoadOp>(user);
    if (!load)
      continue;
    ImplicitLocOpBuilder inside(load.getLoc(), load);
    SmallVector<Value> indices(load.getIndices());
    indices[kImageAxis] = inside.createOrFold<arith::SubIOp>(
        indices[kImageAxis], emit(firstImage));
    auto padded = indices[kRowAxis].getDefiningOp<arith::SelectOp>();
    indices[kRowAxis] = inside.create<arith::SubIOp>(
        padded ? padded.getTrueValue() : indices[kRowAxis], emit(row));
    if (padded)
      indices[kRowAxis] = inside.create<arith::SelectOp>(
          padded.getCondition(), indices[kRowAxis], emit(0));
    load.getMemrefMutable().set(window);
    load.getIndicesMutable().assign(indices);
  }
}

void BandBuilder::cutBuffer(Value buffer,
                            const KernelGroup::Buffer &description) {
  bool isLast = description.readers.empty();
  bool isPrivate = !isLast && group.isPrivate(buffer);
  RowRange rows = band;
  Value storage = buffer;
  RowRange stored{0, 0};
  if (!isLast) {
    RowRange needed = getNeededRows(buffer, isPrivate);
    SmallVector<OpFoldResult> sizes = getSizes(buffer);
    sizes[kImageAxis] = getAsOpFoldResult(images);
    sizes[kRowAxis] = b.getIndexAttr(1);
    Value rowBytes =
        isPrivate ? emitByteCount(b, buffer.getType(), sizes) : emit(0);
    auto window = b.create<rt::WindowOp>(
        MemRefType::get(ShapedType::kDynamic, b.getI8Type()), b.getIndexType(),
        emit(needed.first), emit(needed.past), rowBytes);
    rows = {values.lookUp(window.getMissing(), Interval::atLeast(0)),
            needed.past};
    if (isPrivate) {
      stored = needed;
      sizes[kRowAxis] = emit(needed.past - needed.first);
      SmallVector<Value> dynamicSizes;
      SmallVector<int64_t> shape;
      dispatchIndexOpFoldResults(sizes, dynamicSizes, shape);
      storage = b.create<memref::ViewOp>(
          MemRefType::get(shape, getElementTypeOrSelf(buffer)),
          window.getBuffer(), emit(0), dynamicSizes);
      redirectLoads(buffer, storage, stored.first);
    }
  }
  for (kernel::ComputeOp writer : description.writers) {
    computed[writer] = rows;
    shiftIndices(writer, rows.first);
    OpOperand *output = writer.getDpsInitOperand(0);
    output->set(
        buildPart(storage, output->get(), isPrivate ? 0 : firstImage,
                  {rows.first - stored.first, rows.past - stored.first}));
  }
}

LogicalResult BandBuilder::build(const TargetCpu &target) {
  double work = 0;
  double repeatedWork = 0;
  for (kernel::ComputeOp kernel : llvm::reverse(group.kernels)) {
    kernel->moveBefore(group.kernels.front());
    FailureOr<KernelModel> model = KernelModel::build(kernel);
    if (failed(model))
      return failure();
    emitKernelCost(*model);
    Value output = kernel.getOutputs().front();
    const KernelGroup::Buffer &description =
        group.buffers.find(getWholeAllocation(output))->second;
    double perRow = estimateRowSize(output, description) *
                    static_cast<double>(estimateExtent(model->getWork()));
    work += perRow;
    repeatedWork += perRow * description.halo;
  }

  Value last = group.buffers.front().first;
  OpFoldResult allImages = getSizes(last)[kImageAxis];
  Value imageCount = emit(values.lookUp(allImages));
  Value rowCount = emit(getRows(last));
  Value rowsPerBand = emit(getRowsPerBand(target));
  // The two threads that meet at a row each repeat half of the halo.
  Value rowsToStart =
      emit(std::llround(repeatedWork / std::max(work, 1.0) / 2));
  auto bands =
      b.create<kernel::GroupOp>(imageCount, rowCount, rowsPerBand, rowsToStart);
  Block *body = b.createBlock(&bands.getRegion(), {},
                              SmallVector<Type>(4, b.getIndexType()),
                              SmallVector<Location>(4, b.getLoc()));
  auto getArgument = [&](unsigned index) {
    return values.lookUp(body->getArgument(index), Interval::atLeast(0));
  };
  bool hasOneImage = isConstantIntValue(allImages, 1);
  firstImage = hasOneImage ? 0 : getArgument(0);
  images = hasOneImage ? emit(1) : body->getArgument(1);
  band = {getArgument(2), getArgument(3)};

  for (const auto &[buffer, description] : group.buffers)
    cutBuffer(buffer, description);
  for (kernel::ComputeOp kernel : llvm::reverse(group.kernels))
    kernel->moveBefore(body, body->end());
  return success();
}

namespace {

struct GroupKernels : pdop::impl::GroupKernelsBase<GroupKernels> {
  using Base::Base;

  void runOnOperation() override {
    std::optional<TargetCpu> target =
        TargetCpu::get(cpu, getOperation().getLoc());
    if (!target)
      return signalPassFailure();
    SmallVector<kernel::ComputeOp> kernels;
    getOperation().walk(
        [&](kernel::ComputeOp kernel) { kernels.push_back(kernel); });
    for (kernel::ComputeOp kernel : llvm::reverse(kernels)) {
      if (isa<kernel::GroupOp>(kernel->getParentOp()))
        continue;
      IndexValues values;
      KernelGroup group = KernelGroup::find(kernel, values, *target);
      if (group.buffers.size() > 1 &&
          failed(BandBuilder(group, values).build(*target)))
        return signalPassFailure();
    }
    eraseDeadOps(getOperation());
  }
};

} // namespace
