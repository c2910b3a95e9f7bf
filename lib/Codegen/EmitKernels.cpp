//===- EmitKernels.cpp - Kernels to loops over tiles ----------------------===//
//
// A task is a block of tiles at one index of the outer loops. Blocks depend
// only on shapes, so results do not depend on the number of threads.
//
//===----------------------------------------------------------------------===//

#include "KernelCost.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Transforms/DeadOps.h"
#include "TileEmitter.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_EMITKERNELS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// One of the two tiled loops, and how it is shared out.
struct TiledLoop {
  DimExpr getBlockCount() const {
    return ceilDiv(extent, tileSize * tilesPerBlock);
  }

  DimExpr extent = 1;
  int64_t tileSize = 1;
  int64_t tilesPerBlock = 1;
};

/// Where a tile lies along one of those.
struct TileSpan {
  DimExpr first;
  int64_t size;
};

class LoopNestEmitter {
public:
  explicit LoopNestEmitter(const KernelModel &model);

  /// Returns the function, and launches it before the kernel.
  std::pair<OwningOpRef<func::FuncOp>, rt::LaunchOp> emit();

private:
  void chooseBlocks();
  void emitTask(const DimExpr &task);
  void forEachTile(const TiledLoop &loop, const DimExpr &block,
                   ArrayRef<int64_t> smallerSizes,
                   function_ref<void(const TileSpan &)> body);
  void emitTile(const Dims &outer, const TileSpan &rowSpan,
                const TileSpan &columnSpan);
  Value emitInteriorTest(const Dims &corner, ArrayRef<int64_t> sizes,
                         SmallVectorImpl<Operation *> &holding);

  const KernelModel &model;
  const Tile tile;
  KernelFunction function;
  ArrayRef<KernelModel::Loop> outerLoops;
  TiledLoop rows;
  TiledLoop columns;
};

} // namespace

LoopNestEmitter::LoopNestEmitter(const KernelModel &model)
    : model(model), tile(Tile::get(model.getKernel())), function(model),
      outerLoops(model.getLoops().drop_back(
          std::min<size_t>(model.getLoops().size(), 2))) {
  if (model.getRows())
    rows = {model.getRows()->extent, tile.rows};
  if (model.getColumns())
    columns = {model.getColumns()->extent, tile.getColumns()};
  chooseBlocks();
}

void LoopNestEmitter::chooseBlocks() {
  // Enough to hide the cost of finding a task's place, in scalar operations.
  constexpr int64_t kWorkPerTask = 1 << 18;
  constexpr int64_t kTypicalExtent = 64;
  constexpr int64_t kLevelOneBytes = 32 << 10;
  constexpr int64_t kTilesPerPanel = 8;
  auto estimate = [&](const DimExpr &expr) {
    return std::max<int64_t>(
        expr.substitute([&](unsigned) { return DimExpr(kTypicalExtent); })
            .getOffset(),
        1);
  };

  // Weights that overflow the cache are used a panel at a time, on several
  // rows.
  for (const KernelModel::Read &read : model.getReads()) {
    auto type = memref::LoadOp(read.load).getMemRefType();
    if (read.loop && read.isWeight && tile.vectors > 1 &&
        type.getNumElements() * type.getElementTypeBitWidth() / 8 >
            kLevelOneBytes) {
      rows.tilesPerBlock = kTilesPerPanel;
      return;
    }
  }
  int64_t tiles = llvm::divideCeilSigned(kWorkPerTask,
                                         estimate(model.getWork()) *
                                             rows.tileSize * columns.tileSize);
  int64_t tilesPerRow = estimate(ceilDiv(columns.extent, columns.tileSize));
  columns.tilesPerBlock =
      columns.extent.isConstant() ? std::min(tiles, tilesPerRow) : tiles;
  rows.tilesPerBlock = std::max<int64_t>(tiles / tilesPerRow, 1);
}

/// The last block also takes what does not fill a tile: as one smaller tile if
/// that is known, and otherwise in tiles of `smallerSizes`.
void LoopNestEmitter::forEachTile(const TiledLoop &loop, const DimExpr &block,
                                  ArrayRef<int64_t> smallerSizes,
                                  function_ref<void(const TileSpan &)> body) {
  auto emitTiles = [&](const DimExpr &begin, const DimExpr &end, int64_t size) {
    function.emitLoop(
        begin, end, [&](const DimExpr &index) { body({index * size, size}); });
  };
  DimExpr whole = floorDiv(loop.extent, loop.tileSize);
  DimExpr begin = block * loop.tilesPerBlock;
  if (whole != 0)
    emitTiles(begin, min(begin + loop.tilesPerBlock, whole), loop.tileSize);

  DimExpr done = whole * loop.tileSize;
  std::optional<int64_t> rest = (loop.extent - done).getConstant();
  if (rest == 0)
    return;
  function.emitIf(function.emitCompare(arith::CmpIPredicate::eq, block + 1,
                                       loop.getBlockCount()),
                  [&] {
                    if (rest)
                      return body({done, *rest});
                    int64_t previous = loop.tileSize;
                    for (int64_t size : smallerSizes) {
                      emitTiles(floorDiv(done, size),
                                floorDiv(loop.extent, size), size);
                      if (std::exchange(previous, size) != size)
                        done = floorDiv(loop.extent, size) * size;
                    }
                  });
}

/// Tests the guards at the extremes of a tile and of its reductions. Returns
/// null if there is none whose extremes are known.
Value LoopNestEmitter::emitInteriorTest(const Dims &corner,
                                        ArrayRef<int64_t> sizes,
                                        SmallVectorImpl<Operation *> &holding) {
  // A symbol that varies within the tile is its start plus a bounded offset.
  DenseMap<unsigned, std::pair<DimExpr, int64_t>> spans;
  for (auto [loop, first, size] :
       llvm::zip_equal(model.getLoops(), corner, sizes))
    spans[loop.index.getAtom()->symbol] = {first, size};
  model.getKernel().walk([&](scf::ForOp loop) {
    DimExpr begin = model.getIndex(loop.getLowerBound());
    std::optional<int64_t> trips = model.getTripCount(loop).getConstant();
    if (trips > 0 && model.isInvariant(begin))
      spans[model.getIndex(loop.getInductionVar()).getAtom()->symbol] = {
          begin, *trips};
  });

  Value interior;
  for (const KernelModel::Guard &guard : model.getGuards()) {
    bool isBounded = true;
    auto place = [&](bool withOffsets) {
      return guard.index.substitute(
          [&](unsigned symbol) -> std::optional<DimExpr> {
            auto span = spans.find(symbol);
            if (span == spans.end()) {
              isBounded &= model.getSymbols()[symbol].isInvariant;
              return std::nullopt;
            }
            auto [first, size] = span->second;
            return withOffsets ? first + DimExpr::symbol(symbol, {0, size - 1})
                               : first;
          });
    };
    DimExpr start = place(false);
    Interval reach = (place(true) - start).getRange();
    if (!isBounded || reach.min == -Interval::kInfinity ||
        reach.max == Interval::kInfinity)
      continue;
    holding.push_back(guard.test);
    for (int64_t extreme : {reach.min, reach.max}) {
      Value fits = function.emitCompare(arith::CmpIPredicate::ult,
                                        start + extreme, guard.extent);
      interior = interior ? function.createOrFold<arith::AndIOp>(interior, fits)
                          : fits;
    }
  }
  return interior;
}

void LoopNestEmitter::emitTile(const Dims &outer, const TileSpan &rowSpan,
                               const TileSpan &columnSpan) {
  auto getIndices = [&](int64_t row, int64_t column) {
    Dims indices = outer;
    if (model.getRows())
      indices.push_back(rowSpan.first + row);
    if (model.getColumns())
      indices.push_back(columnSpan.first + column);
    return indices;
  };
  SmallVector<TileEmitter::Position> positions;
  for (int64_t row = 0; row < rowSpan.size; ++row)
    for (int64_t column = 0; column < columnSpan.size; column += tile.lanes)
      positions.push_back({getIndices(row, column),
                           std::min(tile.lanes, columnSpan.size - column)});
  auto emitAssuming = [&](ArrayRef<Operation *> holding) {
    TileEmitter(model, tile, function, holding).emit(positions);
  };

  // What is left over after the whole tiles lies at a border anyway.
  SmallVector<Operation *> holding;
  Value interior;
  if (rowSpan.size == rows.tileSize) {
    SmallVector<int64_t> sizes(outer.size(), 1);
    sizes.append({rowSpan.size, columnSpan.size});
    interior = emitInteriorTest(
        getIndices(0, 0), ArrayRef(sizes).take_back(model.getLoops().size()),
        holding);
  }
  if (!interior)
    return emitAssuming({});
  function.emitIf(
      interior, [&] { emitAssuming(holding); }, [&] { emitAssuming({}); });
}

void LoopNestEmitter::emitTask(const DimExpr &task) {
  Value rest = function.emit(task);
  auto takeDigit = [&](const DimExpr &count) -> DimExpr {
    if (count == 1)
      return 0;
    Value base = function.emit(count);
    Value digit = function.create<arith::RemUIOp>(rest, base);
    rest = function.create<arith::DivUIOp>(rest, base);
    return function.asSymbol(digit, Interval::atLeast(0));
  };
  DimExpr columnBlock = takeDigit(columns.getBlockCount());
  DimExpr rowBlock = takeDigit(rows.getBlockCount());
  Dims outer;
  for (const KernelModel::Loop &loop : llvm::reverse(outerLoops))
    outer.insert(outer.begin(), takeDigit(loop.extent));

  SmallVector<int64_t> narrower{1};
  if (tile.vectors > 1 && tile.lanes > 1)
    narrower.insert(narrower.begin(), tile.lanes);
  forEachTile(rows, rowBlock, /*smallerSizes=*/1, [&](const TileSpan &rowSpan) {
    forEachTile(columns, columnBlock, narrower,
                [&](const TileSpan &columnSpan) {
                  emitTile(outer, rowSpan, columnSpan);
                });
  });
}

std::pair<OwningOpRef<func::FuncOp>, rt::LaunchOp> LoopNestEmitter::emit() {
  DimExpr outerCount = 1;
  for (const KernelModel::Loop &loop : outerLoops)
    outerCount *= loop.extent;
  DimExpr tasks = outerCount * rows.getBlockCount() * columns.getBlockCount();
  if (tasks != 0) {
    auto [begin, end] = function.getTaskRange();
    function.emitLoop(begin, end, [&](const DimExpr &task) { emitTask(task); });
  }

  SmallVector<Value> arguments;
  OwningOpRef<func::FuncOp> result = function.finish(arguments);
  Value taskCount = function.emitOutside(tasks);
  Value work = function.emitOutside(outerCount * rows.extent * columns.extent *
                                    model.getWork());
  linalg::GenericOp kernel = model.getKernel();
  auto launch = OpBuilder(kernel).create<rt::LaunchOp>(
      kernel.getLoc(), result->getName(), taskCount, work, arguments,
      kernel.getDoc().value_or("kernel"));
  return {std::move(result), launch};
}

namespace {

struct EmitKernels : pdop::impl::EmitKernelsBase<EmitKernels> {
  void runOnOperation() override {
    SmallVector<linalg::GenericOp> kernels;
    getOperation().walk(
        [&](linalg::GenericOp kernel) { kernels.push_back(kernel); });
    SymbolTable symbols(getOperation());
    DenseMap<Type, SmallVector<func::FuncOp>> emitted;
    for (linalg::GenericOp kernel : kernels) {
      FailureOr<KernelModel> model = KernelModel::build(kernel);
      if (failed(model))
        return signalPassFailure();
      emitKernelCost(*model);
      auto [function, launch] = LoopNestEmitter(*model).emit();
      kernel.erase();
      eraseDeadOps(*function);

      SmallVector<func::FuncOp> &candidates =
          emitted[function->getFunctionType()];
      auto *same =
          llvm::find_if(candidates, [&, fresh = *function](func::FuncOp other) {
            return OperationEquivalence::isRegionEquivalentTo(
                &fresh->getRegion(0), &other.getBody(),
                OperationEquivalence::IgnoreLocations);
          });
      if (same == candidates.end()) {
        same = &candidates.emplace_back(function.release());
        same->setName(("kernel_" + Twine(numFunctions++)).str());
        symbols.insert(*same);
      }
      launch.setKernel(same->getName());
    }
    eraseDeadOps(getOperation());
  }

  unsigned numFunctions = 0;
};

} // namespace
