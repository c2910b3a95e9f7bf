//===- Tile.cpp - A schedule, while it is being chosen or used ------------===//

#include "Tile.h"

using namespace mlir;
using namespace mlir::pdop;

Tile Tile::get(kernel::ComputeOp kernel) {
  kernel::TileAttr tile = kernel.getTileAttr();
  if (!tile)
    return {};
  SmallVector<int64_t> dims;
  if (tile.getRowDims())
    llvm::append_range(dims, tile.getRowDims().asArrayRef());
  return {tile.getLanes(),    tile.getVectors(),     tile.getRows(),
          std::move(dims),    tile.getAcross(),      tile.getScattered(),
          tile.getRowTiles(), tile.getColumnTiles(), tile.getPrefetch(),
          tile.getStaged(),   tile.getByLane()};
}

void Tile::set(kernel::ComputeOp kernel) const {
  Builder builder(kernel);
  kernel.setTileAttr(builder.getAttr<kernel::TileAttr>(
      lanes, vectors, rows,
      rowDims.empty() ? nullptr : builder.getDenseI64ArrayAttr(rowDims), across,
      scattered, rowTiles, columnTiles, prefetch, staged, byLane));
}
