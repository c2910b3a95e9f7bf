//===- OutlineBands.cpp - The body of a band as a function ----------------===//

#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/Kernel/Kernel.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_OUTLINEBANDS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// Only the address of a buffer is passed, so its extents are taken beforehand.
static void hoistExtents(kernel::GroupOp bands) {
  for (auto dim : llvm::to_vector(bands.getOps<memref::DimOp>())) {
    if (dim.getSource().getParentBlock() == bands.getBody())
      continue;
    if (dim.getIndex().getParentBlock() == bands.getBody())
      dim.getIndex().getDefiningOp()->moveBefore(bands);
    dim->moveBefore(bands);
  }
}

static void outlineBands(kernel::GroupOp bands, StringRef name,
                         SymbolTable &symbols) {
  hoistExtents(bands);
  IRRewriter rewriter(bands);
  SmallVector<Value> captured = makeRegionIsolatedFromAbove(
      rewriter, bands.getRegion(),
      [](Operation *op) { return op->hasTrait<OpTrait::ConstantLike>(); });
  Location loc = bands.getLoc();
  auto function = func::FuncOp::create(
      loc, name,
      rewriter.getFunctionType(bands.getBody()->getArgumentTypes(), {}));
  function.setPrivate();
  function.getBody().takeBody(bands.getRegion());
  OpBuilder::atBlockEnd(&function.front()).create<func::ReturnOp>(loc);

  rewriter.setInsertionPoint(bands);
  rewriter.replaceOpWithNewOp<rt::LaunchBandsOp>(
      bands, symbols.insert(function), bands.getImages(), bands.getRows(),
      bands.getRowsPerBand(), bands.getRowsToStart(), captured);
}

namespace {

struct OutlineBands : pdop::impl::OutlineBandsBase<OutlineBands> {
  void runOnOperation() override {
    SmallVector<kernel::GroupOp> all;
    getOperation().walk([&](kernel::GroupOp bands) { all.push_back(bands); });
    SymbolTable symbols(getOperation());
    for (auto [index, bands] : llvm::enumerate(all))
      outlineBands(bands, ("band_" + Twine(index)).str(), symbols);
  }
};

} // namespace
