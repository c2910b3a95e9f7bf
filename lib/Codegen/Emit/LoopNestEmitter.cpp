//===- LoopNestEmitter.cpp - The loops around a kernel's tiles ------------===//
//
// A kernel never reads its results, so tiles may overlap. The last one of a
// loop moves back until it fits, which saves the code for a smaller one.
//
//===----------------------------------------------------------------------===//

#include "LoopNestEmitter.h"

#include "StagedLoopNest.h"
#include "TileEmitter.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// Where a tile lies along its rows or its columns.
struct TileSpan {
  DimExpr first;
  int64_t size;
};

class LoopNestEmitter {
public:
  LoopNestEmitter(const KernelModel &model, KernelFunction &function);

  DimExpr emit();

private:
  DimExpr getRowBlockCount() const;
  DimExpr getColumnBlockCount() const;

  void emitTask(const DimExpr &task);
  void emitRowBlock(const DimExpr &block);
  void emitRows(const TileSpan &span, const TileEmitter::Turn &turn);
  void forEachColumnTile(function_ref<void(const TileSpan &)> body);
  void emitTile(ArrayRef<Dims> rows, const TileSpan &columns,
                const TileEmitter::Turn &turn);
  Value emitInteriorTest(const Dims &corner, int64_t rows, int64_t columns,
                         SmallVectorImpl<Operation *> &holding);

  const KernelModel &model;
  KernelFunction &function;
  const Tile tile;
  SmallVector<const KernelModel::Loop *> rowLoops;
  SmallVector<const KernelModel::Loop *> outerLoops;
  DimExpr rowExtent = 1;
  DimExpr columnExtent = 1;

  /// The task's index along each of the model's loops that is not tiled.
  Dims taskIndices;
  DimExpr columnBlock;
};

} // namespace

LoopNestEmitter::LoopNestEmitter(const KernelModel &model,
                                 KernelFunction &function)
    : model(model), function(function), tile(Tile::get(model.getKernel())),
      rowLoops(model.getRows(tile)), taskIndices(model.getLoops().size()) {
  for (const KernelModel::Loop &loop : model.getLoops()) {
    if (&loop == model.getColumns())
      columnExtent = loop.extent;
    else if (llvm::is_contained(rowLoops, &loop))
      rowExtent *= loop.extent;
    else
      outerLoops.push_back(&loop);
  }
}

DimExpr LoopNestEmitter::getRowBlockCount() const {
  DimExpr blocks = ceilDiv(floorDiv(rowExtent, tile.rows), tile.rowTiles);
  return max(blocks, min(rowExtent, 1));
}

DimExpr LoopNestEmitter::getColumnBlockCount() const {
  return ceilDiv(columnExtent, tile.getColumns() * tile.columnTiles);
}

/// Tests the guards at the extremes of a tile and of its reductions. Returns
/// null if there is none whose extremes are known.
Value LoopNestEmitter::emitInteriorTest(const Dims &corner, int64_t rows,
                                        int64_t columns,
                                        SmallVectorImpl<Operation *> &holding) {
  // A symbol that varies within the tile is its start plus a bounded offset.
  DenseMap<unsigned, std::pair<DimExpr, int64_t>> spans;
  for (auto [loop, first] : llvm::zip_equal(model.getLoops(), corner)) {
    int64_t size = llvm::is_contained(rowLoops, &loop) ? rows : 1;
    spans[loop.index.getAtom()->symbol] = {
        first, &loop == model.getColumns() ? columns : size};
  }
  model.getKernel().walk([&](scf::ForOp loop) {
    DimExpr begin = model.getIndex(loop.getLowerBound());
    std::optional<int64_t> trips = model.getTripCount(loop).getConstant();
    if (trips > 0 && model.isInvariant(begin))
      spans[model.getIndex(loop.getInductionVar()).getAtom()->symbol] = {
          begin, *trips};
  });

  Value interior;
  for (const KernelModel::Guard &guard : model.getGuards()) {
    if (isRare(guard.test))
      continue;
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

/// `rows` has the indices of each row along the model's loops.
void LoopNestEmitter::emitTile(ArrayRef<Dims> rows, const TileSpan &columns,
                               const TileEmitter::Turn &turn) {
  SmallVector<TileEmitter::Position> positions;
  for (auto [row, indices] : llvm::enumerate(rows)) {
    for (int64_t column = 0; column < columns.size; column += tile.lanes) {
      positions.push_back({indices, std::min(tile.lanes, columns.size - column),
                           static_cast<int64_t>(row), column});
      if (model.getColumns())
        positions.back().indices.back() = columns.first + column;
    }
  }
  auto emitAssuming = [&](ArrayRef<Operation *> holding) {
    TileEmitter(model, tile, function, holding).emit(positions, turn);
  };

  SmallVector<Operation *> holding;
  Value interior;
  if (!tile.scattered && static_cast<int64_t>(rows.size()) == tile.rows)
    interior = emitInteriorTest(positions.front().indices, tile.rows,
                                columns.size, holding);
  if (!interior)
    return emitAssuming({});
  function.emitIf(
      interior, [&] { emitAssuming(holding); }, [&] { emitAssuming({}); });
}

/// The last block also takes what does not fill a tile: as one smaller tile if
/// that is known, and otherwise as vectors.
void LoopNestEmitter::forEachColumnTile(
    function_ref<void(const TileSpan &)> body) {
  int64_t width = tile.getColumns();
  DimExpr whole = floorDiv(columnExtent, width);
  DimExpr begin = columnBlock * tile.columnTiles;
  if (whole != 0)
    function.emitLoop(
        begin, min(begin + tile.columnTiles, whole),
        [&](const DimExpr &index) { body({index * width, width}); });

  DimExpr done = whole * width;
  std::optional<int64_t> rest = (columnExtent - done).getConstant();
  if (rest == 0)
    return;
  auto emitVectors = [&] {
    function.emitLoop(whole * tile.vectors, ceilDiv(columnExtent, tile.lanes),
                      [&](const DimExpr &index) {
                        body({function.name(min(index * tile.lanes,
                                                columnExtent - tile.lanes)),
                              tile.lanes});
                      });
  };
  auto emitScalars = [&] {
    function.emitLoop(done, columnExtent,
                      [&](const DimExpr &index) { body({index, 1}); });
  };
  Value isLast = function.emitCompare(arith::CmpIPredicate::eq, columnBlock + 1,
                                      getColumnBlockCount());
  function.emitIf(isLast, [&] {
    if (rest)
      return body({done, *rest});
    if (tile.vectors == 1 || tile.lanes == 1)
      return emitScalars();
    function.emitIf(function.emitCompare(arith::CmpIPredicate::sge,
                                         columnExtent, tile.lanes),
                    emitVectors, emitScalars);
  });
}

void LoopNestEmitter::emitRows(const TileSpan &span,
                               const TileEmitter::Turn &turn) {
  SmallVector<Dims> rows(span.size, taskIndices);
  for (auto [row, indices] : llvm::enumerate(rows)) {
    DimExpr place = span.first + static_cast<int64_t>(row);
    if (tile.scattered && row > 0)
      place = function.name(min(place, rowExtent - 1));
    for (const KernelModel::Loop *loop : llvm::reverse(rowLoops))
      indices[loop - model.getLoops().begin()] =
          loop == rowLoops.front() ? place
                                   : function.takeDigit(place, loop->extent);
  }
  forEachColumnTile(
      [&](const TileSpan &columns) { emitTile(rows, columns, turn); });
}

/// Blocks are of equal size, so that threads get equal shares. The last also
/// takes the tile that is not full, so that only one task writes each element.
void LoopNestEmitter::emitRowBlock(const DimExpr &block) {
  DimExpr whole = floorDiv(rowExtent, tile.rows);
  DimExpr all = ceilDiv(rowExtent, tile.rows);
  DimExpr blocks = function.name(getRowBlockCount());
  DimExpr begin = function.name(floorDiv(block * function.name(whole), blocks));
  DimExpr end = floorDiv((block + 1) * function.name(whole), blocks) +
                floorDiv(block + 1, blocks) * function.name(all - whole);
  DimExpr count = function.name(end - begin);
  auto emitTiles = [&] {
    function.emitLoop(begin, end, [&](const DimExpr &index) {
      DimExpr first = index * tile.rows;
      if (!tile.scattered && all != whole)
        first = function.name(min(first, rowExtent - tile.rows));
      emitRows({first, tile.rows}, {index - begin, count});
    });
  };
  if (tile.scattered || all == whole)
    return emitTiles();
  function.emitIf(
      function.emitCompare(arith::CmpIPredicate::sge, rowExtent, tile.rows),
      emitTiles, [&] {
        function.emitLoop(0, rowExtent,
                          [&](const DimExpr &row) { emitRows({row, 1}, {}); });
      });
}

void LoopNestEmitter::emitTask(const DimExpr &task) {
  DimExpr rest = task;
  columnBlock = function.takeDigit(rest, getColumnBlockCount());
  DimExpr rowBlock = function.takeDigit(rest, getRowBlockCount());
  for (const KernelModel::Loop *loop : llvm::reverse(outerLoops))
    taskIndices[loop - model.getLoops().begin()] =
        loop == outerLoops.front() ? rest
                                   : function.takeDigit(rest, loop->extent);
  emitRowBlock(rowBlock);
}

DimExpr LoopNestEmitter::emit() {
  DimExpr tasks = getRowBlockCount() * getColumnBlockCount();
  for (const KernelModel::Loop *loop : outerLoops)
    tasks *= loop->extent;
  if (tasks != 0) {
    auto [begin, end] = function.getTaskRange();
    function.emitLoop(begin, end, [&](const DimExpr &task) { emitTask(task); });
  }
  return tasks;
}

DimExpr pdop::emitTasks(const KernelModel &model, KernelFunction &function) {
  if (Tile::get(model.getKernel()).staged && canStage(model))
    return emitStagedTasks(model, function);
  return LoopNestEmitter(model, function).emit();
}
