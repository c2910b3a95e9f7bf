//===- TileAccesses.cpp - A kernel's loads and stores as vector code ------===//

#include "TileEmitter.h"

using namespace mlir;
using namespace mlir::pdop;

Value TileEmitter::emitRead(Value buffer, const DimExpr &address,
                            int64_t count) {
  Type type = getStripType(getElementTypeOrSelf(buffer), count);
  Value place = function.emit(address);
  return function.memoize(
      {buffer.getAsOpaquePointer(), place.getAsOpaquePointer(),
       type.getAsOpaquePointer()},
      [&]() -> Value {
        if (count == 1)
          return function.create<memref::LoadOp>(buffer, place);
        return function.create<vector::LoadOp>(cast<VectorType>(type), buffer,
                                               place);
      });
}

/// The address may lie outside the buffer.
void TileEmitter::emitPrefetch(Value buffer, const DimExpr &address) {
  constexpr uint32_t kKeepInLevelTwo = 2;
  function.create<memref::PrefetchOp>(buffer, function.emit(address),
                                      /*isWrite=*/false, kKeepInLevelTwo,
                                      /*isDataCache=*/true);
}

const DimExpr &TileEmitter::getAddressOf(memref::LoadOp load) const {
  auto isOfLoad = [&](const KernelModel::Read &read) {
    return read.load == load;
  };
  return llvm::find_if(model.getReads(), isOfLoad)->address;
}

/// Whether the steps of this trip read neighbouring elements, which fit a
/// vector.
bool TileEmitter::runsAlongTrip(memref::LoadOp load) const {
  scf::ForOp loop = trip.loop;
  if (!tile.byLane || trip.steps == 1 || trip.steps > tile.lanes ||
      load->getParentOp() != loop)
    return false;
  const DimExpr &index = model.getIndex(loop.getInductionVar());
  return model.getStride(getAddressOf(load), index, 1) == 1 &&
         llvm::none_of(model.getGuards(), [&](const KernelModel::Guard &guard) {
           return model.dependsOn(guard.index, index);
         });
}

/// Whether each row of the tile reads the element after that of the row before.
bool TileEmitter::runsAlongRows(memref::LoadOp load) const {
  if (rowCount == 1 || tile.scattered || tile.across ||
      holding.size() != model.getGuards().size())
    return false;
  return model.getStride(getAddressOf(load), rowLoops.back()->index, 1) == 1;
}

Value TileEmitter::emitLane(Value vector, int64_t lane) {
  return function.memoize(
      {vector.getAsOpaquePointer(),
       function.getIndexAttr(lane).getAsOpaquePointer()},
      [&] { return function.create<vector::ExtractOp>(vector, lane); });
}

Value TileEmitter::emitShuffle(Value lhs, Value rhs, int64_t width,
                               function_ref<int64_t(int64_t)> getSource) {
  ArrayAttr mask = function.getI64ArrayAttr(
      llvm::map_to_vector(llvm::seq(width), getSource));
  return function.memoize(
      {lhs.getAsOpaquePointer(), rhs.getAsOpaquePointer(),
       mask.getAsOpaquePointer()},
      [&] { return function.create<vector::ShuffleOp>(lhs, rhs, mask); });
}

/// Gives one row of the squares whose columns lie side by side in `columns`.
/// Interleaving the first half of the vectors with the second, once for each
/// bit of an index, transposes them.
Value TileEmitter::emitTransposedRow(SmallVector<Value> columns, int64_t row) {
  auto side = static_cast<int64_t>(columns.size());
  int64_t width = cast<VectorType>(columns.front().getType()).getNumElements();
  for (int64_t half = side / 2; half > 0; half /= 2) {
    int64_t from = row & half ? side / 2 : 0;
    for (int64_t i = 0; i < half; ++i)
      columns[i] =
          emitShuffle(columns[i], columns[i + half], width, [&](int64_t lane) {
            return lane % 2 * width + lane / side * side + from +
                   lane % side / 2;
          });
  }
  return columns.front();
}

/// Reads the tile column by column, and transposes it in registers.
Value TileEmitter::emitTransposedRead(
    Value buffer, const Strip &strip,
    function_ref<DimExpr(int64_t)> getAddress) {
  // Columns that follow each other in memory are one read.
  constexpr int64_t kFewRows = 4;
  DimExpr start = getAddress(0) - strip.row;
  if (rowCount < kFewRows && llvm::all_of(
                                 llvm::seq(strip.width),
                                 [&](int64_t lane) {
                                   return getAddress(lane) - strip.row ==
                                          start + lane * rowCount;
                                 })) {
    Value all = emitRead(buffer, start, rowCount * strip.width);
    return emitShuffle(all, all, strip.width, [&](int64_t lane) {
      return lane * rowCount + strip.row;
    });
  }

  // Shuffles are fast within this many bytes, so loads move elements further.
  constexpr int64_t kShuffledBytes = 16;
  int64_t side =
      std::min(kShuffledBytes / getElementBytes(buffer.getType()), tile.lanes);
  int64_t row = strip.row % side;
  int64_t height = std::min(side, rowCount - (strip.row - row));
  if (height == 1)
    return nullptr;
  // A staged block goes on to the next columns, which start new streams.
  if (tile.staged && strip.row == 0)
    for (int64_t lane = 0; lane < strip.width; ++lane)
      emitPrefetch(buffer, getAddress(lane + strip.width));
  SmallVector<Value> columns;
  for (int64_t lane = 0; lane < tile.lanes; ++lane) {
    Value column = emitRead(
        buffer, getAddress(std::min(lane, strip.width - 1)) - row, height);
    if (height < side)
      column = emitShuffle(column, column, side,
                           [&](int64_t i) { return std::min(i, height - 1); });
    columns.push_back(column);
  }
  auto keep = [](int64_t lane) { return lane; };
  for (int64_t width = side * 2; width <= tile.lanes; width *= 2) {
    SmallVector<Value> joined;
    for (int64_t first = 0; first < static_cast<int64_t>(columns.size());
         first += 2 * side)
      for (int64_t i = first; i < first + side; ++i)
        joined.push_back(
            emitShuffle(columns[i], columns[i + side], width, keep));
    columns = std::move(joined);
  }
  Value result = emitTransposedRow(std::move(columns), row);
  return strip.width == tile.lanes
             ? result
             : emitShuffle(result, result, strip.width, keep);
}

Value TileEmitter::emitLoad(memref::LoadOp load, ArrayRef<Lanes> indices,
                            const Strip &strip) {
  const KernelModel::View &view = model.getView(load.getMemRef());
  Value buffer = function.captureBuffer(view.base);
  auto getAddress = [&](int64_t lane) {
    Dims place;
    for (const Lanes &index : indices)
      place.push_back(getLane(index, lane).index.value_or(0));
    return view.getAddress(place);
  };

  Dims place;
  for (const Lanes &index : indices)
    if (index.index)
      place.push_back(*index.index);
  Value result;
  if (place.size() == indices.size()) {
    DimExpr address = view.getAddress(place);
    DimExpr start = address - function.getLane(strip.width);
    if (isUniform({address, nullptr}) && runsAlongTrip(load))
      result = emitLane(emitRead(buffer, address - trip.step, trip.steps),
                        trip.step);
    else if (isUniform({address, nullptr}))
      result = emitRead(buffer, address, 1);
    else if (isUniform({start, nullptr}))
      result = emitRead(buffer, start, strip.width);
    else if (strip.width > 1 && runsAlongRows(load))
      result = emitTransposedRead(buffer, strip, getAddress);
  }
  if (!result)
    result =
        gather(getElementTypeOrSelf(buffer), strip.width, [&](int64_t lane) {
          return emitRead(buffer, getAddress(lane), 1);
        });
  if (!load.getType().isInteger(1))
    return result;
  return function.create<arith::CmpIOp>(
      arith::CmpIPredicate::ne, result,
      function.create<arith::ConstantOp>(
          function.getZeroAttr(result.getType())));
}

/// The first tiles of a task each fetch a share of the next task's weights,
/// so that it arrives no faster than memory can send it.
void TileEmitter::prefetchWeights(scf::ForOp loop, Strip &strip) {
  constexpr int64_t kShares = 8;
  for (KernelModel::Read read : model.getReads()) {
    std::optional<int64_t> depth = model.getDepth(read.loop).getConstant();
    if (!read.isWeight || read.loop != kernel::InnerLoop(loop) || !depth)
      continue;
    auto getAddress = [&](bool atStart) {
      return read.address.substitute(
          [&](unsigned id) -> std::optional<DimExpr> {
            const KernelModel::Symbol &symbol = model.getSymbols()[id];
            for (const KernelModel::Loop &parallel : model.getLoops())
              if (parallel.index.getAtom()->symbol == id)
                return getLane({strip.dims[parallel.dim], nullptr}, 0).index;
            if (symbol.isInvariant)
              return std::nullopt;
            if (atStart || !strip.values.contains(symbol.value))
              return 0;
            return strip.values[symbol.value].index.value_or(0);
          });
    };
    int64_t panel = *depth * tile.getColumns();
    DimExpr start = getAddress(/*atStart=*/true);
    DimExpr step =
        floorDiv(getAddress(/*atStart=*/false) - start, tile.getColumns());
    DimExpr stride =
        ceilDiv(tile.getColumns(), max(min(turn.count, kShares), 1));
    DimExpr ahead = start + panel * tile.columnTiles +
                    (min(turn.index, kShares - 1) * *depth + step) * stride;
    emitPrefetch(
        function.captureBuffer(model.getView(read.load.getMemRef()).base),
        ahead);
  }
}

void TileEmitter::emitStore(Value buffer, const Lanes &lanes,
                            const Strip &strip) {
  const KernelModel::View &view = model.getView(buffer);
  Value flat = stage.buffer ? stage.buffer : function.captureBuffer(view.base);
  Value value = toVector(lanes, strip.width);
  if (getElementTypeOrSelf(value).isInteger(1))
    value = function.create<arith::ExtUIOp>(
        getStripType(function.getI8Type(), strip.width), value);

  Lanes address{view.getAddress(strip.dims), nullptr};
  if (stage.buffer)
    address.index = stage.start + strip.row * stage.pitch + strip.column +
                    function.getLane(strip.width);
  Lanes start{*address.index - function.getLane(strip.width), nullptr};
  if (strip.width > 1 && isUniform(start)) {
    function.create<vector::StoreOp>(value, flat, toScalar(start));
    return;
  }
  for (int64_t lane = 0; lane < strip.width; ++lane) {
    Value element = toScalar(getLane(wrap(value), lane));
    function.create<memref::StoreOp>(element, flat,
                                     toScalar(getLane(address, lane)));
  }
}
