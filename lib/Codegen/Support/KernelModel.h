//===- KernelModel.h - How a kernel walks memory ----------------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_SUPPORT_KERNELMODEL_H
#define PDOP_LIB_CODEGEN_SUPPORT_KERNELMODEL_H

#include "ByteCount.h"
#include "KernelBuilding.h"
#include "PdOp/Dims/DimEmitter.h"
#include "Tile.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::pdop {

/// A kernel on buffers, with its indices and addresses as expressions.
class KernelModel {
public:
  /// What a symbol stands for: an index, or an extent of a buffer.
  struct Symbol {
    Value value;
    std::optional<int64_t> axis;
    /// Whether it is the same throughout the kernel.
    bool isInvariant;
    /// The symbols that an index which is no expression was computed from.
    SmallVector<unsigned> inputs;
  };

  /// A buffer, as a part of a dense one.
  struct View {
    DimExpr getAddress(ArrayRef<DimExpr> indices) const;

    Value base;
    DimExpr offset;
    Dims sizes;
    Dims strides;
  };

  /// A parallel loop. It runs over several dimensions if every access allows.
  struct Loop {
    /// The innermost of them, whose index then runs on past its extent.
    unsigned dim;
    DimExpr index;
    DimExpr extent;
    bool isMerged = false;
  };

  struct Read {
    memref::LoadOp load;
    /// In elements, supposing that every guard holds.
    DimExpr address;
    /// The innermost loop around the read, or null.
    kernel::InnerLoop loop;
    bool isWeight;
  };

  /// A test that `0 <= index < extent`, which fails only near a border.
  struct Guard {
    arith::CmpIOp test;
    DimExpr index;
    DimExpr extent;
  };

  /// Reports an error for a kernel on tensors, or one that cannot be emitted.
  static FailureOr<KernelModel> build(kernel::ComputeOp kernel);

  kernel::ComputeOp getKernel() const { return kernel; }
  /// Outermost first, without those of extent 1.
  ArrayRef<Loop> getLoops() const { return loops; }
  const Loop *getColumns() const {
    return loops.empty() ? nullptr : &loops.back();
  }
  /// The loops that the rows of `tile` run through, outermost first.
  SmallVector<const Loop *> getRows(const Tile &tile) const;
  ArrayRef<Read> getReads() const { return reads; }
  ArrayRef<Guard> getGuards() const { return guards; }
  ArrayRef<Symbol> getSymbols() const { return symbols; }
  const View &getView(Value buffer) const { return views.at(buffer); }
  /// For any index that the body defines or uses.
  const DimExpr &getIndex(Value index) const { return indices.at(index); }
  DimExpr getTripCount(kernel::InnerLoop loop) const;

  /// Whether `expr` changes with the symbol `index`.
  bool dependsOn(const DimExpr &expr, const DimExpr &index) const;
  bool dependsOn(Value value, const DimExpr &index) const;
  bool isInvariant(const DimExpr &expr) const;
  /// The iterations of `loop` and of the loops around it, for one element.
  DimExpr getDepth(kernel::InnerLoop loop) const;
  /// Whether the bounds of any reduction change with the symbol `index`.
  bool boundsDependOn(const DimExpr &index) const;
  /// How `address` moves over `count` steps of the symbol `index` that start at
  /// a multiple of `count`, if it moves by a constant stride.
  std::optional<int64_t> getStride(const DimExpr &address, const DimExpr &index,
                                   int64_t count) const;
  /// Emits invariant expressions outside the kernel. The model must outlive it.
  DimEmitter makeOutsideEmitter() const;
  /// A rough count of the scalar operations for one element.
  DimExpr getWork() const { return getWork(*kernel->getRegion(0).begin()); }

private:
  explicit KernelModel(kernel::ComputeOp kernel) : kernel(kernel) {}

  DimExpr addSymbol(Symbol symbol, Interval range = {});
  DimExpr lookUpIndex(Value index);
  DimExpr lookUpExtent(Value buffer, int64_t axis);
  DimExpr lookUpSize(OpFoldResult size);
  const View *lookUpView(Value buffer);
  LogicalResult visit(Operation *op);
  LogicalResult visitLoop(kernel::InnerLoop loop,
                          SmallVector<unsigned> &inputs);
  void noteInputs(Value value, SmallVectorImpl<unsigned> &inputs);
  void mergeLoops();
  DimExpr getWork(Block &block) const;

  kernel::ComputeOp kernel;
  std::vector<Symbol> symbols;
  SmallVector<Loop> loops;
  SmallVector<Read> reads;
  SmallVector<Guard> guards;
  Dims dims;
  DenseMap<Value, DimExpr> indices;
  DenseMap<std::pair<Value, int64_t>, DimExpr> extents;
  DenseMap<Value, View> views;
  /// For each value that is no index, the symbols that it was computed from.
  DenseMap<Value, SmallVector<unsigned>> dataInputs;
  /// Indices that are used for anything but addresses.
  Dims exposed;
};

/// The op that folds each iteration's value into the only accumulator of an
/// innermost loop, if the order of that does not matter. Otherwise null.
Operation *getCombiner(scf::ForOp loop);

/// Whether the steps of `loop` may be taken in any order.
bool isReorderable(kernel::InnerLoop loop);

/// Whether a reduction is short enough to be written out.
bool isUnrolled(const KernelModel &model, kernel::InnerLoop loop);

/// Whether the kernel's tile may be `staged`.
bool canStage(const KernelModel &model);

/// A typical value of an extent, and at least 1.
int64_t estimateExtent(const DimExpr &extent);

/// Replaces the symbol `index` in `expr`.
DimExpr replaceIndex(const DimExpr &expr, const DimExpr &index,
                     const DimExpr &value);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_SUPPORT_KERNELMODEL_H
