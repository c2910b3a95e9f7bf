//===- TileEmitter.h - A kernel's body as vector code -----------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_TILEEMITTER_H
#define PDOP_LIB_CODEGEN_TILEEMITTER_H

#include "KernelFunction.h"

namespace mlir::pdop {

/// Whether a reduction is short enough to be written out.
bool isUnrolled(const KernelModel &model, scf::ForOp loop);

/// Runs the scalar body of a kernel for a whole tile at once. The tile is cut
/// into strips of one vector each, which go through the body's loops together.
/// A value that strips or lanes share is computed once, which is what makes a
/// tile of a matrix product load each operand once.
class TileEmitter {
public:
  /// A run of neighbouring elements along the innermost loop.
  struct Position {
    /// Of the first element: one for each of the model's loops.
    Dims indices;
    int64_t width;
  };

  /// `holding` are the guards that are true throughout the tile.
  TileEmitter(const KernelModel &model, const Tile &tile,
              KernelFunction &function, ArrayRef<Operation *> holding)
      : model(model), tile(tile), function(function), holding(holding) {}

  void emit(ArrayRef<Position> positions);

private:
  /// A value in all lanes of a strip: an expression, which may use the lane
  /// symbol; or a vector; or a scalar that the lanes share.
  struct Lanes {
    std::optional<DimExpr> index;
    Value value;
  };

  struct Strip {
    int64_t width;
    /// One for each dimension of the kernel.
    Dims dims;
    DenseMap<Value, Lanes> values;
  };
  using Strips = MutableArrayRef<Strip>;

  Lanes lookUp(Strip &strip, Value value);
  Lanes wrap(Value value);
  bool isUniform(const Lanes &lanes);
  Lanes getLane(const Lanes &lanes, int64_t lane);
  Value toScalar(const Lanes &lanes);
  Value toVector(const Lanes &lanes, int64_t width);
  Value gather(Type element, int64_t width,
               function_ref<Value(int64_t)> getElement);
  Value cloneWith(Operation *op, ValueRange operands, Type resultType);

  void emitBlock(Block &block, Strips strips);
  Lanes emitOp(Operation *op, Strip &strip);
  Lanes emitElementwise(Operation *op, ArrayRef<Lanes> operands, int64_t width);
  Value emitLoad(memref::LoadOp load, ArrayRef<Lanes> indices, int64_t width);
  void emitStore(Value buffer, const Lanes &lanes, const Strip &strip);

  SmallVector<Value> emitIteration(scf::ForOp loop, Strips strips,
                                   const DimExpr &index, ValueRange carried);
  SmallVector<Value> emitLoop(scf::ForOp loop, Strips strips,
                              ValueRange initial);
  SmallVector<Value> emitLoopAcross(scf::ForOp loop, Strips strips,
                                    ValueRange initial);
  void emitReduction(scf::ForOp loop, Strips strips);

  const KernelModel &model;
  const Tile &tile;
  KernelFunction &function;
  ArrayRef<Operation *> holding;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_TILEEMITTER_H
