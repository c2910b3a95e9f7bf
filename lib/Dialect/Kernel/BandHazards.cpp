//===- BandHazards.cpp - When bands would collide -------------------------===//

#include "PdOp/Dialect/Kernel/BandHazards.h"

#include "PdOp/Dialect/Kernel/Kernel.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Dims/IndexValues.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::pdop;

Value pdop::getUnderlyingBuffer(Value view) {
  while (auto op = view.getDefiningOp<ViewLikeOpInterface>())
    view = op.getViewSource();
  return view;
}

/// Whether control flow chooses `buffer`, at a time when `other` exists.
static bool mayBeChosenAs(Value buffer, Value other) {
  Operation *chooser = isa<BlockArgument>(buffer)
                           ? buffer.getParentBlock()->getParentOp()
                           : buffer.getDefiningOp();
  if (!isa<RegionBranchOpInterface, arith::SelectOp>(chooser))
    return false;
  Operation *allocation = other.getDefiningOp();
  if (!isa_and_present<memref::AllocOp, rt::WindowOp>(allocation))
    return true;
  Operation *place = allocation->getBlock()->findAncestorOpInBlock(*chooser);
  return place && allocation->isBeforeInBlock(place);
}

bool pdop::mayAlias(Value lhs, Value rhs) {
  lhs = getUnderlyingBuffer(lhs);
  rhs = getUnderlyingBuffer(rhs);
  return lhs == rhs || mayBeChosenAs(lhs, rhs) || mayBeChosenAs(rhs, lhs);
}

static bool endsBefore(memref::SubViewOp first, memref::SubViewOp second,
                       unsigned axis) {
  IndexValues values;
  auto evaluate = [&](OpFoldResult index) {
    auto value = dyn_cast<Value>(index);
    return value ? values.evaluate(value, [](Operation *) { return true; })
                 : values.lookUp(index);
  };
  DimExpr last = evaluate(first.getMixedOffsets()[axis]) +
                 (evaluate(first.getMixedSizes()[axis]) - 1) *
                     evaluate(first.getMixedStrides()[axis]);
  return (evaluate(second.getMixedOffsets()[axis]) - last).getRange().min > 0;
}

bool pdop::mayOverlapInRows(Value lhs, Value rhs) {
  auto left = lhs.getDefiningOp<memref::SubViewOp>();
  auto right = rhs.getDefiningOp<memref::SubViewOp>();
  if (!left || !right || left.getSource() != right.getSource())
    return mayAlias(lhs, rhs);
  for (unsigned axis = kRowAxis + 1; axis < left.getSourceType().getRank();
       ++axis)
    if (endsBefore(left, right, axis) || endsBefore(right, left, axis))
      return false;
  return true;
}

static LogicalResult reportCollision(kernel::ComputeOp writer, Operation *other,
                                     StringRef access) {
  InFlightDiagnostic error = writer.emitOpError("overwrites what another band ")
                             << access;
  error.attachNote(other->getLoc()) << "that band's access is here";
  return error;
}

/// A launch is a kernel that has been emitted.
static bool accessesBuffersOutsideKernels(Operation &op) {
  return !isa<kernel::ComputeOp, rt::LaunchOp>(op) &&
         !isMemoryEffectFree(&op) &&
         (op.getNumRegions() > 0 ||
          llvm::any_of(op.getOperandTypes(), llvm::IsaPred<BaseMemRefType>));
}

LogicalResult kernel::GroupOp::verifyRegions() {
  if (getBody()->getArgumentTypes() != (*this)->getOperandTypes())
    return emitOpError("needs a body that takes 4 indices");
  for (Operation &op : *getBody())
    if (accessesBuffersOutsideKernels(op))
      return op.emitOpError(
          "is no kernel, so it cannot access a buffer in a group");

  SmallVector<memref::LoadOp> reads;
  SmallVector<OpOperand *> writes;
  for (kernel::ComputeOp kernel : getOps<ComputeOp>()) {
    kernel.walk([&](memref::LoadOp load) { reads.push_back(load); });
    for (OpOperand &output : kernel.getDpsInitsMutable()) {
      for (memref::LoadOp read : reads)
        if (mayAlias(read.getMemRef(), output.get()))
          return reportCollision(kernel, read, "may still have to read");
      for (OpOperand *write : writes)
        if (mayOverlapInRows(write->get(), output.get()))
          return reportCollision(kernel, write->getOwner(),
                                 "may write again with an older value");
      writes.push_back(&output);
    }
  }
  return success();
}
