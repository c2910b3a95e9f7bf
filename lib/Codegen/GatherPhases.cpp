//===- GatherPhases.cpp - Transposed convolutions as matrix products ------===//

#include "ConstantProduct.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Transforms/DeadOps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_GATHERPHASES
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// Whether each result comes from one pixel and one tap of a filter that is
/// [input, output, row, column].
static bool tilesResult(ConstantProduct &product) {
  AffineExpr n, y, x, k, i, j, c;
  bindDims(product.op.getContext(), n, y, x, k, i, j, c);
  int64_t height = product.filterShape[2];
  int64_t width = product.filterShape[3];
  SmallVector<int64_t> loops = product.op.getStaticLoopRanges();
  return height * width > 1 && loops[4] == 1 && loops[5] == 1 &&
         product.getImageIndices().equals(
             {n, y.floorDiv(height), x.floorDiv(width), c}) &&
         product.getFilterIndices().equals({c, k, y % height, x % width});
}

/// Gives [input, (tap, output)].
static Value buildPhaseFilter(ImplicitLocOpBuilder &b,
                              const ConstantProduct &product) {
  ArrayRef<int64_t> shape = product.filterShape;
  int64_t taps = shape[2] * shape[3];
  auto type =
      RankedTensorType::get({shape[0], taps * shape[1]}, b.getF32Type());
  return b.create<arith::ConstantOp>(makeConstant(type, [&](char *data) {
    auto *next = reinterpret_cast<float *>(data);
    for (int64_t input = 0; input < shape[0]; ++input)
      for (int64_t tap = 0; tap < taps; ++tap)
        for (int64_t output = 0; output < shape[1]; ++output)
          *next++ = product.filter[(input * shape[1] + output) * taps + tap];
  }));
}

static Value gatherPhases(ConstantProduct &product) {
  ImplicitLocOpBuilder b(product.op.getLoc(), product.op);
  ArrayRef<int64_t> shape = product.filterShape;
  Value image = product.getImage();
  Value filter = buildPhaseFilter(b, product);
  SmallVector<OpFoldResult> sizes = tensor::getMixedSizes(b, b.getLoc(), image);
  sizes.back() = b.getIndexAttr(shape[1] * shape[2] * shape[3]);
  Value zero = b.create<arith::ConstantOp>(b.getF32FloatAttr(0));
  Value begin = b.create<arith::ConstantIndexOp>(0);
  Value end = b.create<arith::ConstantIndexOp>(shape[0]);
  Value step = b.create<arith::ConstantIndexOp>(1);

  Value phases = product.buildStep(
      b, b.create<tensor::EmptyOp>(sizes, b.getF32Type()), "products",
      [&](ImplicitLocOpBuilder &inner, ValueRange at) {
        auto addProduct = [&](OpBuilder &nested, Location loc, Value channel,
                              ValueRange sum) {
          Value input = nested.create<tensor::ExtractOp>(
              loc, image, ValueRange{at[0], at[1], at[2], channel});
          Value weight = nested.create<tensor::ExtractOp>(
              loc, filter, ValueRange{channel, at[3]});
          Value next =
              nested.create<math::FmaOp>(loc, input, weight, sum.front());
          nested.create<scf::YieldOp>(loc, next);
        };
        return inner.create<scf::ForOp>(begin, end, step, zero, addProduct)
            .getResult(0);
      });
  return product.buildStep(
      b, product.result, "result",
      [&](ImplicitLocOpBuilder &inner, ValueRange at) -> Value {
        AffineExpr y, x, k;
        bindDims(inner.getContext(), y, x, k);
        auto apply = [&](AffineExpr expr) -> Value {
          return inner.create<affine::AffineApplyOp>(AffineMap::get(3, 0, expr),
                                                     at.drop_front());
        };
        return inner.create<tensor::ExtractOp>(
            phases,
            ValueRange{
                at[0], apply(y.floorDiv(shape[2])), apply(x.floorDiv(shape[3])),
                apply((y % shape[2] * shape[3] + x % shape[3]) * shape[1] +
                      k)});
      });
}

namespace {

struct GatherPhases : pdop::impl::GatherPhasesBase<GatherPhases> {
  void runOnOperation() override {
    getOperation().walk([&](linalg::GenericOp op) {
      if (std::optional<ConstantProduct> product = ConstantProduct::match(op);
          product && tilesResult(*product))
        op.getResult(0).replaceAllUsesWith(gatherPhases(*product));
    });
    eraseDeadOps(getOperation());
  }
};

} // namespace
