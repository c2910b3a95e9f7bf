//===- BandHazards.cpp - When bands would collide -------------------------===//

#include "BandHazards.h"

#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "RowReach.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_CHECKBANDS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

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

static LogicalResult reportCollision(linalg::GenericOp writer, Operation *other,
                                     StringRef access) {
  InFlightDiagnostic error = writer.emitOpError("overwrites what another band ")
                             << access;
  error.attachNote(other->getLoc()) << "that band's access is here";
  return error;
}

static LogicalResult checkBands(rt::BandsOp bands) {
  SmallVector<memref::LoadOp> reads;
  SmallVector<OpOperand *> writes;
  for (linalg::GenericOp kernel : bands.getOps<linalg::GenericOp>()) {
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

namespace {

struct CheckBands : pdop::impl::CheckBandsBase<CheckBands> {
  void runOnOperation() override {
    getOperation().walk([&](rt::BandsOp bands) {
      if (failed(checkBands(bands)))
        signalPassFailure();
    });
    markAllAnalysesPreserved();
  }
};

} // namespace
