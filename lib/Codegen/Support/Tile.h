//===- Tile.h - A schedule, while it is being chosen or used ----*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_SUPPORT_TILE_H
#define PDOP_LIB_CODEGEN_SUPPORT_TILE_H

#include "PdOp/Dialect/Kernel/Kernel.h"

namespace mlir::pdop {

/// The parameters of a `#kernel.tile`, which explains them.
struct Tile {
  /// A kernel without a schedule has a tile of one element.
  static Tile get(kernel::ComputeOp kernel);
  void set(kernel::ComputeOp kernel) const;

  int64_t getColumns() const {
    return across && vectors > 1 ? 1 : lanes * vectors;
  }

  int64_t lanes = 1;
  int64_t vectors = 1;
  int64_t rows = 1;
  SmallVector<int64_t> rowDims;
  bool across = false;
  bool scattered = false;
  int64_t rowTiles = 1;
  int64_t columnTiles = 1;
  bool prefetch = false;
  bool staged = false;
  bool byLane = false;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_SUPPORT_TILE_H
