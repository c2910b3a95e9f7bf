//===- TileEmitter.h - A kernel's body as vector code -----------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_EMIT_TILEEMITTER_H
#define PDOP_LIB_CODEGEN_EMIT_TILEEMITTER_H

#include "KernelFunction.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::pdop {

/// A vector of `width` elements as they are stored, or a scalar for one.
Type getStripType(Type element, int64_t width);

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
    /// Its row and its first column, within the tile.
    int64_t row;
    int64_t column;
  };

  /// Which of a task's tiles along the rows this is, and how many there are.
  struct Turn {
    DimExpr index;
    DimExpr count = 1;
  };

  /// `holding` are the guards that are true throughout the tile.
  TileEmitter(const KernelModel &model, const Tile &tile,
              KernelFunction &function, ArrayRef<Operation *> holding)
      : model(model), tile(tile), function(function), holding(holding) {}

  void emit(ArrayRef<Position> positions, const Turn &turn);

  /// Stores the tile in `buffer` instead of in the kernel's only result. Its
  /// rows lie `pitch` apart, from `start` on.
  void stageIn(Value buffer, const DimExpr &start, int64_t pitch) {
    stage = {buffer, start, pitch};
  }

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
    int64_t row = 0;
    int64_t column = 0;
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

  bool variesByRow(Operation *op) const;
  void emitOps(Block::iterator begin, Block::iterator end, Strips strips);
  void emitBlock(Block &block, Strips strips);
  Lanes emitPick(vector::ExtractElementOp pick, Strip &strip);
  Value emitMasked(Value condition, Value vector);
  Lanes emitOp(Operation *op, Strip &strip);
  Lanes emitElementwise(Operation *op, ArrayRef<Lanes> operands, int64_t width);

  Value emitRead(Value buffer, const DimExpr &address, int64_t count);
  void emitPrefetch(Value buffer, const DimExpr &address);
  const DimExpr &getAddressOf(memref::LoadOp load) const;
  bool runsAlongTrip(memref::LoadOp load) const;
  bool runsAlongRows(memref::LoadOp load) const;
  Value emitLane(Value vector, int64_t lane);
  Value emitShuffle(Value lhs, Value rhs, int64_t width,
                    function_ref<int64_t(int64_t)> getSource);
  Value emitTransposedRow(SmallVector<Value> columns, int64_t row);
  Value emitTransposedRead(Value buffer, const Strip &strip,
                           function_ref<DimExpr(int64_t)> getAddress);
  Value emitLoad(memref::LoadOp load, ArrayRef<Lanes> indices,
                 const Strip &strip);
  void prefetchWeights(scf::ForOp loop, Strip &strip);
  void emitStore(Value buffer, const Lanes &lanes, const Strip &strip);

  SmallVector<Value> emitIteration(scf::ForOp loop, Strips strips,
                                   const DimExpr &index, ValueRange carried);
  int64_t getStepsPerTrip(scf::ForOp loop, Strips strips) const;
  SmallVector<Value> emitLoop(scf::ForOp loop, Strips strips,
                              ValueRange initial);
  SmallVector<Value> emitLoopAcross(scf::ForOp loop, Strips strips,
                                    ValueRange initial);
  void emitReduction(scf::ForOp loop, Strips strips);

  const KernelModel &model;
  const Tile &tile;
  KernelFunction &function;
  ArrayRef<Operation *> holding;
  SmallVector<const KernelModel::Loop *> rowLoops = model.getRows(tile);
  int64_t rowCount = 1;
  Turn turn;
  /// The step that is being emitted, of those that a loop takes at a time.
  struct Trip {
    scf::ForOp loop;
    int64_t step = 0;
    int64_t steps = 1;
  } trip;
  struct {
    Value buffer;
    DimExpr start;
    int64_t pitch = 0;
  } stage;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_EMIT_TILEEMITTER_H
