//===- KernelCost.cpp - What a profile says that a kernel does ------------===//
//
// The counts come from a kernel's scalar form, so they do not depend on how it
// is tiled: they leave out spare lanes, and elements that are read again.
//
//===----------------------------------------------------------------------===//

#include "KernelCost.h"

#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Dims/DimEmitter.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::pdop;

static int64_t countFlops(Operation *op) {
  if (isa<math::FmaOp>(op))
    return 2;
  if (auto dot = dyn_cast<kernel::DotOp>(op))
    return 2 * static_cast<int64_t>(dot.getParts());
  // Selections, casts and loads change a type, and are no arithmetic.
  return op->hasTrait<OpTrait::SameOperandsAndResultType>() &&
         isa<FloatType>(op->getResult(0).getType());
}

/// A loop whose length varies counts as its longest, or else as one step.
static DimExpr countSteps(const KernelModel &model, kernel::InnerLoop loop) {
  DimExpr trips = isRare(loop) ? 0 : model.getTripCount(loop);
  if (model.isInvariant(trips))
    return trips;
  int64_t most = trips.getRange().max;
  return most == Interval::kInfinity ? 1 : most;
}

static DimExpr countFlops(const KernelModel &model, Block &block) {
  auto contraction = dyn_cast<kernel::ContractOp>(block.getParentOp());
  DimExpr flops = contraction && isa<FloatType>(contraction.getType()) ? 2 : 0;
  if (contraction && contraction.getParts())
    flops = 2 * contraction.getPartsAttr().getInt();
  for (Operation &op : block) {
    if (auto loop = dyn_cast<kernel::InnerLoop>(op))
      flops += countSteps(model, loop) * countFlops(model, *loop.getBody());
    else
      flops += countFlops(&op);
  }
  return flops;
}

static DimExpr countBytes(const KernelModel &model, const DimExpr &elements) {
  DimExpr bytes;
  kernel::ComputeOp kernel = model.getKernel();
  for (Value output : kernel.getOutputs())
    bytes += elements * getElementBytes(output.getType());

  // A reduction is taken to read all of a buffer. Any other read takes one
  // value for each element, which in a gather is far less.
  llvm::MapVector<Value, SmallVector<kernel::InnerLoop>> loopsAroundReads;
  for (const KernelModel::Read &read : model.getReads())
    if (!isRare(read.load))
      loopsAroundReads[memref::LoadOp(read.load).getMemRef()].push_back(
          read.loop);
  for (const auto &[buffer, loops] : loopsAroundReads) {
    DimExpr touched = product(model.getView(buffer).sizes);
    if (llvm::all_of(loops, [](Operation *loop) { return !loop; }))
      touched = min(touched, elements * static_cast<int64_t>(loops.size()));
    bytes += touched * getElementBytes(buffer.getType());
  }
  return bytes;
}

void pdop::emitKernelCost(const KernelModel &model) {
  kernel::ComputeOp kernel = model.getKernel();
  DimEmitter emitter = model.makeOutsideEmitter();
  OpBuilder builder(kernel);
  Location loc = kernel.getLoc();
  DimExpr elements = product(model.getView(kernel.getOutputs()[0]).sizes);
  // A body that computes a list runs once for all its items.
  DimExpr runs = elements;
  for (auto list : kernel.getBody()->getOps<vector::FromElementsOp>())
    runs = floorDiv(elements, list.getNumOperands());
  Value flops =
      emitter.emit(builder, loc, runs * countFlops(model, *kernel.getBody()));
  Value bytes = emitter.emit(builder, loc, countBytes(model, elements));
  builder.create<rt::CountOp>(loc, flops, bytes);
}
