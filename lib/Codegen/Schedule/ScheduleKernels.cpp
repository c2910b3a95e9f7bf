//===- ScheduleKernels.cpp - Choosing tiles and blocks --------------------===//

#include "../Support/KernelModel.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Target/TargetCpu.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_SCHEDULEKERNELS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// Two pipelines with a latency of four cycles need this many independent sums.
constexpr int64_t kIndependentSums = 8;

/// Whether copies of the body are quick to compile.
static bool hasShortBody(const KernelModel &model) {
  constexpr size_t kShortBody = 36;
  return !llvm::hasNItemsOrMore(*model.getKernel().getBody(), kShortBody);
}

static bool hasPairsOfFactors(const KernelModel &model) {
  return llvm::any_of(model.getReads(), [](const KernelModel::Read &read) {
    auto sum =
        dyn_cast_if_present<kernel::ContractOp>(read.load->getParentOp());
    return sum && sum.getParts() == 2;
  });
}

namespace {

class Scheduler {
public:
  Scheduler(const KernelModel &model, const TargetCpu &target)
      : model(model), target(target), columns(model.getColumns()) {}

  Tile schedule();

private:
  using Loop = KernelModel::Loop;
  using Read = KernelModel::Read;

  int64_t getWidestBytes() const;
  bool isDense(const Read &read, const DimExpr &index) const;
  bool isBroadcast(const Read &read, int64_t width) const;
  bool overflowsCache(const Read &read) const;
  bool shouldReduceAcross() const;
  DimExpr getRowExtent() const;
  int64_t fitRows(int64_t most) const;

  int64_t getMostRows(int64_t vectors) const;
  void fitLanesToGroups();
  double estimateStep(int64_t rows, int64_t vectors) const;
  void chooseContractionRows();
  void tileContraction();
  bool tilePick();
  const Loop *findTransposedLoop() const;
  void tileTransposition(const Loop &rows);
  void chooseTile();
  void chooseBlocks();

  const KernelModel &model;
  const TargetCpu &target;
  const Loop *columns;
  Tile tile;
};

} // namespace

int64_t Scheduler::getWidestBytes() const {
  unsigned bits = 8;
  auto widen = [&](Type type) {
    if (type.isIntOrFloat())
      bits = std::max(bits, type.getIntOrFloatBitWidth());
  };
  for (Value output : model.getKernel().getOutputs())
    widen(getElementTypeOrSelf(output));
  model.getKernel().getBody()->walk(
      [&](Operation *op) { llvm::for_each(op->getResultTypes(), widen); });
  return bits / 8;
}

/// Whether a vector along `index` is one load or one broadcast. Weights are
/// packed to suit.
bool Scheduler::isDense(const Read &read, const DimExpr &index) const {
  std::optional<int64_t> stride =
      model.getStride(read.address, index, tile.lanes);
  return read.isWeight || stride == 0 || stride == 1;
}

/// Whether each run of `width` columns reads one element.
bool Scheduler::isBroadcast(const Read &read, int64_t width) const {
  return model.getStride(read.address, columns->index, width) == 0;
}

/// A vector that spanned groups of a convolution would gather its inputs.
void Scheduler::fitLanesToGroups() {
  constexpr int64_t kFewestLanes = 4;
  for (const Read &read : model.getReads()) {
    if (!isa<kernel::ContractOp>(read.load->getParentOp()) ||
        isDense(read, columns->index))
      continue;
    for (int64_t lanes = tile.lanes / 2; lanes >= kFewestLanes; lanes /= 2) {
      if (isBroadcast(read, lanes)) {
        tile.lanes = lanes;
        return;
      }
    }
  }
}

bool Scheduler::overflowsCache(const Read &read) const {
  return read.isWeight && read.loop &&
         memref::LoadOp(read.load).getMemRefType().getNumElements() *
                 getWidestBytes() >
             target.levelTwoBytes;
}

bool Scheduler::shouldReduceAcross() const {
  bool columnsAreBad =
      !columns || model.boundsDependOn(columns->index) ||
      columns->extent.getConstant().value_or(tile.lanes) * 2 < tile.lanes;
  bool reduces = false;
  for (const Read &read : model.getReads()) {
    kernel::InnerLoop loop = read.loop;
    if (!loop || !isReorderable(loop))
      continue;
    if (model.getTripCount(loop).getConstant().value_or(tile.lanes) <
            tile.lanes ||
        !isDense(read, model.getIndex(loop.getIndex())))
      return false;
    reduces = true;
    columnsAreBad = columnsAreBad || !isDense(read, columns->index);
  }
  return reduces && columnsAreBad;
}

DimExpr Scheduler::getRowExtent() const {
  DimExpr extent = 1;
  for (const Loop *loop : model.getRows(tile))
    extent *= loop->extent;
  return extent;
}

/// The fewest rows that cover a static extent in as few tiles as `most` do.
int64_t Scheduler::fitRows(int64_t most) const {
  std::optional<int64_t> extent = getRowExtent().getConstant();
  if (!extent)
    return most;
  if (*extent < 1)
    return 1;
  return llvm::divideCeilSigned(*extent, llvm::divideCeilSigned(*extent, most));
}

/// The rows whose sums fit in the registers, beside the factors.
int64_t Scheduler::getMostRows(int64_t vectors) const {
  bool hasPairs = hasPairsOfFactors(model);
  // Each row keeps a vector of its factors, and pairs are taken apart.
  if (tile.byLane)
    return (target.vectorRegisters - vectors * (hasPairs ? 2 : 1)) /
           (vectors + 1);
  // Products that are added separately need registers beside the broadcast, and
  // with fewer than these LLVM spills the sums.
  int64_t temporaries = hasPairs && !target.hasDotProducts ? 6 : 1;
  return (target.vectorRegisters - temporaries) / vectors - 1;
}

/// Rows run through loops along which they share the vectors that they load.
void Scheduler::chooseContractionRows() {
  // From these depths on, a row's own address and its divisions cost little.
  constexpr int64_t kDepthForAddress = 64;
  constexpr int64_t kDepthForDivision = 256;
  int64_t depth = 0;
  int64_t innerDepth = 0;
  for (const Read &read : model.getReads()) {
    if (!read.loop)
      continue;
    depth = std::max(depth, estimateExtent(model.getDepth(read.loop)));
    innerDepth =
        std::max(innerDepth, estimateExtent(model.getTripCount(read.loop)));
  }

  const Loop *innermost = nullptr;
  for (const Loop &loop : model.getLoops().drop_back()) {
    auto isOwnVector = [&](const Read &read) {
      return read.loop && !isBroadcast(read, tile.lanes) &&
             model.dependsOn(read.address, loop.index);
    };
    if (llvm::any_of(model.getReads(), isOwnVector) ||
        model.boundsDependOn(loop.index))
      continue;
    tile.rowDims.push_back(loop.dim);
    innermost = &loop;
  }
  if (!innermost)
    return;
  bool isDeep = depth >= kDepthForDivision && innerDepth >= kDepthForAddress;
  // A merged loop is long, unless the weights are so large that the image is
  // small.
  if (!isDeep || (innermost->isMerged &&
                  llvm::none_of(model.getReads(), [&](const Read &read) {
                    return overflowsCache(read);
                  })))
    tile.rowDims = {innermost->dim};
  tile.scattered =
      isDeep || (innerDepth >= kDepthForAddress && model.getGuards().empty() &&
                 !innermost->extent.isConstant());
}

/// The time of one step of a contraction's tile, in multiply-adds. It loads
/// each vector and broadcasts a scalar per row, and multiplies every pair.
double Scheduler::estimateStep(int64_t rows, int64_t vectors) const {
  constexpr double kWaitForLoad = 0.25;
  constexpr int64_t kFewRegisters = 16;
  if (vectors == 0)
    return 0;
  // Vectors in different groups of a convolution have their own scalars.
  bool sharesScalars = llvm::all_of(model.getReads(), [&](const Read &read) {
    return !read.loop || !isBroadcast(read, tile.lanes) ||
           isBroadcast(read, tile.lanes * vectors);
  });
  int64_t loads = vectors + rows * (sharesScalars ? 1 : vectors);
  // Vectors stream from the second cache, so a tile of few rows waits for them.
  // A large tile has enough multiply-adds to hide its scalars.
  int64_t waits = target.vectorRegisters > kFewRegisters ? vectors : loads;
  return static_cast<double>(
             std::max({rows * vectors, loads, kIndependentSums})) +
         kWaitForLoad * static_cast<double>(waits);
}

/// Finds the tile with the fewest cycles.
void Scheduler::tileContraction() {
  constexpr int64_t kMaxVectors = 4;
  constexpr int64_t kManyColumns = 1024;
  chooseContractionRows();
  tile.byLane = target.multipliesByLane();
  int64_t total = std::max<int64_t>(
      llvm::divideCeilSigned(
          columns->extent.getConstant().value_or(kManyColumns), tile.lanes),
      1);
  std::optional<int64_t> rows = getRowExtent().getConstant();

  double best = std::numeric_limits<double>::infinity();
  for (int64_t vectors = 1; vectors <= std::min(total, kMaxVectors);
       ++vectors) {
    auto [whole, rest] = std::div(total, vectors);
    for (int64_t most = std::min(getMostRows(vectors), kIndependentSums);
         most > 0; --most) {
      int64_t height = fitRows(most);
      double tiles =
          rows ? static_cast<double>(llvm::divideCeilSigned(*rows, height))
               : 1.0 / static_cast<double>(height);
      double cost =
          tiles * (static_cast<double>(whole) * estimateStep(height, vectors) +
                   estimateStep(height, rest));
      if (cost < best) {
        best = cost;
        tile.vectors = vectors;
        tile.rows = height;
      }
    }
  }
}

/// A body that computes a list and picks one item runs once for all its items.
bool Scheduler::tilePick() {
  for (auto pick :
       model.getKernel().getBody()->getOps<vector::ExtractElementOp>()) {
    for (const Loop &loop : model.getLoops().drop_back()) {
      if (model.getIndex(pick.getPosition()) != loop.index ||
          !loop.extent.isConstant())
        continue;
      tile.rowDims = {loop.dim};
      tile.rows = loop.extent.getOffset();
      return true;
    }
  }
  return false;
}

/// If a read is dense along another loop than the result, returns that.
const KernelModel::Loop *Scheduler::findTransposedLoop() const {
  if (!model.getKernel().getBody()->getOps<kernel::InnerLoop>().empty() ||
      !hasShortBody(model))
    return nullptr;
  for (const Read &read : model.getReads())
    for (const Loop &loop : model.getLoops().drop_back())
      if (!isDense(read, columns->index) &&
          model.getStride(read.address, loop.index, 1) == 1)
        return &loop;
  return nullptr;
}

/// A prefetcher follows only so many streams. With more rows and columns than
/// that, a block is staged, so that both its reads and its writes come in long
/// runs.
void Scheduler::tileTransposition(const Loop &rows) {
  constexpr int64_t kMostRows = 16;
  constexpr int64_t kFewStreams = 32;
  constexpr int64_t kLargestBlockBytes = 256 << 10;
  int64_t bytes = getWidestBytes();
  tile.lanes = target.vectorBytes / bytes;
  tile.rowDims = {rows.dim};
  tile.rows = std::clamp<int64_t>(estimateExtent(rows.extent), 1,
                                  std::min(tile.lanes, kMostRows));
  tile.staged = std::min(estimateExtent(rows.extent),
                         estimateExtent(columns->extent)) > kFewStreams &&
                canStage(model);
  tile.vectors = tile.staged ? 1 : 2;
  auto side = static_cast<int64_t>(std::sqrt(
      std::min(target.levelTwoBytes / 2, kLargestBlockBytes) / bytes));
  tile.rowTiles = side / tile.rows;
  tile.columnTiles = side / tile.getColumns();
}

void Scheduler::chooseTile() {
  bool reduces = false;
  bool broadcasts = false;
  bool slides = false;
  for (const Read &read : model.getReads()) {
    if (!read.loop)
      continue;
    reduces = true;
    if (isRare(read.loop))
      continue;
    broadcasts |= isBroadcast(read, tile.lanes);
    slides |= isUnrolled(model, read.loop);
  }

  if (broadcasts)
    tileContraction();
  else if (slides)
    tile.rows = fitRows(kIndependentSums);
  else if (reduces)
    tile.vectors = kIndependentSums / 2;
  else if (!tilePick() && hasShortBody(model) &&
           llvm::all_of(model.getReads(), [&](const Read &read) {
             return isDense(read, columns->index);
           }))
    tile.vectors = kIndependentSums / 2;
  for (const Loop *loop : model.getRows(tile))
    if (model.boundsDependOn(loop->index))
      tile.rows = 1;
}

void Scheduler::chooseBlocks() {
  // Large weights are used a few panels at a time, on as many rows as stay in
  // the cache beside them. Several panels make the results come in longer runs.
  constexpr int64_t kFewestTiles = 8;
  constexpr int64_t kMostTiles = 32;
  int64_t bytesOfRows = target.levelTwoBytes / 4;
  int64_t bytesOfPanels = target.levelTwoBytes / 8;
  for (const Read &read : model.getReads()) {
    if (!read.loop || tile.vectors == 1 || isBroadcast(read, tile.lanes) ||
        tile.rowDims.empty())
      continue;
    int64_t rowBytes =
        estimateExtent(model.getDepth(read.loop)) * getWidestBytes();
    int64_t bytes = rowBytes * estimateExtent(columns->extent);
    bool isCached = !overflowsCache(read);
    if (isCached && bytes <= bytesOfPanels)
      continue;
    tile.rowTiles = std::clamp(bytesOfRows / (rowBytes * tile.rows),
                               kFewestTiles, kMostTiles);
    int64_t panels =
        estimateExtent(ceilDiv(columns->extent, tile.getColumns()));
    tile.columnTiles = llvm::divideCeilSigned(
        panels, llvm::divideCeilSigned(bytes, bytesOfPanels));
    tile.prefetch = !isCached;
    return;
  }

  // Enough to hide the cost of finding a task's place, in scalar operations.
  constexpr int64_t kWorkPerTask = 1 << 18;
  int64_t tiles =
      llvm::divideCeilSigned(kWorkPerTask, estimateExtent(model.getWork()) *
                                               tile.rows * tile.getColumns());
  int64_t tilesPerRow =
      estimateExtent(ceilDiv(columns->extent, tile.getColumns()));
  tile.columnTiles =
      columns->extent.isConstant() ? std::min(tiles, tilesPerRow) : tiles;
  tile.rowTiles = std::max<int64_t>(tiles / tilesPerRow, 1);
}

Tile Scheduler::schedule() {
  // Narrow numbers are computed in 32 bits.
  tile.lanes = std::max<int64_t>(
      target.vectorBytes / std::max<int64_t>(getWidestBytes(), 4), 1);
  if (columns)
    fitLanesToGroups();
  tile.across = shouldReduceAcross();
  // A long sum would wait for its own results, unless it has several vectors.
  constexpr int64_t kLongReduction = 256;
  if (tile.across && llvm::any_of(model.getReads(), [&](const Read &read) {
        return read.loop &&
               model.getTripCount(read.loop).getRange().max >= kLongReduction;
      }))
    tile.vectors = kIndependentSums / 2;
  if (!columns)
    return tile;
  if (const Loop *rows = findTransposedLoop()) {
    tileTransposition(*rows);
    return tile;
  }
  if (model.boundsDependOn(columns->index))
    tile = {};
  else if (!tile.across)
    chooseTile();
  chooseBlocks();
  return tile;
}

namespace {

struct ScheduleKernels : pdop::impl::ScheduleKernelsBase<ScheduleKernels> {
  using Base::Base;

  void runOnOperation() override {
    std::optional<TargetCpu> target =
        TargetCpu::get(cpu, getOperation().getLoc());
    if (!target)
      return signalPassFailure();
    getOperation().walk([&](kernel::ComputeOp kernel) {
      FailureOr<KernelModel> model = KernelModel::build(kernel);
      if (failed(model))
        return signalPassFailure();
      Scheduler(*model, *target).schedule().set(kernel);
    });
  }
};

} // namespace
