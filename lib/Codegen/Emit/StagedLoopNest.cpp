//===- StagedLoopNest.cpp - Transposing through a small buffer ------------===//
//
// A task reads a block column by column into a buffer, and writes it row by
// row. The buffer's pitch is no power of two, so its rows fall in different
// cache sets.
//
//===----------------------------------------------------------------------===//

#include "StagedLoopNest.h"

#include "TileEmitter.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

class StagedEmitter {
public:
  StagedEmitter(const KernelModel &model, KernelFunction &function)
      : model(model), function(function), tile(Tile::get(model.getKernel())),
        rowLoop(model.getRows(tile).back()),
        taskIndices(model.getLoops().size()) {}

  DimExpr emit();

private:
  /// The most indices of `loop` that a task covers.
  int64_t getBlockSize(const KernelModel::Loop &loop) const;
  Dims getIndices(const DimExpr &row, const DimExpr &column) const;
  /// The last step moves back until it fits.
  void forEachStep(const DimExpr &extent, int64_t step,
                   function_ref<void(const DimExpr &)> body);
  void emitBlock(int64_t height, int64_t width);
  void emitTask(DimExpr task);

  const KernelModel &model;
  KernelFunction &function;
  const Tile tile;
  const KernelModel::Loop *rowLoop;
  Value stage;
  int64_t pitch = 0;

  /// Where the block of the current task starts, and its size.
  Dims taskIndices;
  DimExpr rows;
  DimExpr columns;
};

} // namespace

int64_t StagedEmitter::getBlockSize(const KernelModel::Loop &loop) const {
  if (&loop == model.getColumns())
    return tile.columnTiles * tile.getColumns();
  return &loop == rowLoop ? tile.rowTiles * tile.rows : 1;
}

Dims StagedEmitter::getIndices(const DimExpr &row,
                               const DimExpr &column) const {
  Dims indices = taskIndices;
  indices[rowLoop - model.getLoops().begin()] += row;
  indices.back() += column;
  return indices;
}

void StagedEmitter::forEachStep(const DimExpr &extent, int64_t step,
                                function_ref<void(const DimExpr &)> body) {
  function.emitLoop(0, ceilDiv(extent, step), [&](const DimExpr &index) {
    bool divides = mod(extent, step) == 0;
    body(divides ? index * step
                 : function.name(min(index * step, extent - step)));
  });
}

void StagedEmitter::emitBlock(int64_t height, int64_t width) {
  forEachStep(columns, width, [&](const DimExpr &column) {
    forEachStep(rows, height, [&](const DimExpr &top) {
      SmallVector<TileEmitter::Position> positions;
      for (int64_t row = 0; row < height; ++row)
        positions.push_back(
            {getIndices(top + row, column), width, row, /*column=*/0});
      TileEmitter emitter(model, tile, function, /*holding=*/{});
      emitter.stageIn(stage, top * pitch + column, pitch);
      emitter.emit(positions, {});
    });
  });

  const KernelModel::View &view =
      model.getView(model.getKernel().getOutputs().front());
  Value result = function.captureBuffer(view.base);
  auto copy = [&](const DimExpr &row, const DimExpr &column, int64_t count) {
    Dims dims(view.sizes.size());
    for (auto [loop, index] :
         llvm::zip_equal(model.getLoops(), getIndices(row, column)))
      dims[loop.dim] = index;
    Value run = function.create<vector::LoadOp>(
        VectorType::get(count, getElementTypeOrSelf(stage)), stage,
        function.emit(row * pitch + column));
    function.create<vector::StoreOp>(run, result,
                                     function.emit(view.getAddress(dims)));
  };
  constexpr int64_t kVectorsPerCopy = 4;
  function.emitLoop(0, rows, [&](const DimExpr &row) {
    int64_t wide = width * kVectorsPerCopy;
    function.emitLoop(0, floorDiv(columns, wide), [&](const DimExpr &index) {
      copy(row, index * wide, wide);
    });
    function.emitLoop(
        floorDiv(columns, wide) * kVectorsPerCopy, ceilDiv(columns, width),
        [&](const DimExpr &index) {
          copy(row, function.name(min(index * width, columns - width)), width);
        });
  });
}

void StagedEmitter::emitTask(DimExpr task) {
  for (const KernelModel::Loop &loop : llvm::reverse(model.getLoops())) {
    DimExpr blocks = ceilDiv(loop.extent, getBlockSize(loop));
    DimExpr block = function.takeDigit(task, blocks);
    DimExpr &first = taskIndices[&loop - model.getLoops().begin()];
    first = block;
    if (&loop != rowLoop && &loop != model.getColumns())
      continue;
    // Blocks are of about equal size, and start at a whole tile.
    int64_t step = &loop == rowLoop ? tile.rows : tile.lanes;
    auto getStart = [&](const DimExpr &index) {
      return function.name(
                 floorDiv(index * ceilDiv(loop.extent, step), blocks)) *
             step;
    };
    first = getStart(block);
    (&loop == rowLoop ? rows : columns) =
        function.name(min(getStart(block + 1), loop.extent) - first);
  }
  Value holdsTile =
      function.emitCompare(arith::CmpIPredicate::sge,
                           min(rows - tile.rows, columns - tile.lanes), 0);
  function.emitIf(
      holdsTile, [&] { emitBlock(tile.rows, tile.lanes); },
      [&] { emitBlock(1, 1); });
}

DimExpr StagedEmitter::emit() {
  constexpr int64_t kCacheLineBytes = 64;
  Type element = getElementTypeOrSelf(model.getKernel().getOutputs().front());
  auto getLargest = [&](const KernelModel::Loop &loop) {
    return std::min(getBlockSize(loop), loop.extent.getRange().max);
  };
  int64_t line = kCacheLineBytes / getElementBytes(element);
  pitch = (llvm::divideCeilSigned(getLargest(*model.getColumns()), line) | 1) *
          line;
  stage = function.allocateBuffer(getLargest(*rowLoop) * pitch, element);

  DimExpr tasks = 1;
  for (const KernelModel::Loop &loop : model.getLoops())
    tasks *= ceilDiv(loop.extent, getBlockSize(loop));
  auto [begin, end] = function.getTaskRange();
  function.emitLoop(begin, end, [&](const DimExpr &task) { emitTask(task); });
  return tasks;
}

DimExpr pdop::emitStagedTasks(const KernelModel &model,
                              KernelFunction &function) {
  return StagedEmitter(model, function).emit();
}
