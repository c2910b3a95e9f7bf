//===- Winograd.cpp - Convolutions with fewer multiplications -------------===//
//
// The intermediate tensors are [image, tile row, tile column, point, channel],
// so that a band of rows is a band of tiles.
//
//===----------------------------------------------------------------------===//

#include "ConstantProduct.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Transforms/DeadOps.h"
#include "WinogradPlan.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

#include <numeric>

namespace mlir::pdop {
#define GEN_PASS_DEF_WINOGRAD
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

class WinogradBuilder {
public:
  WinogradBuilder(const ConstantProduct &convolution, const WinogradPlan &plan)
      : convolution(convolution), plan(plan),
        b(convolution.op->getLoc(), convolution.op),
        points(plan[0].points * plan[1].points) {}

  Value build();

private:
  using Transform = SmallVector<Value> (WinogradAxis::*)(ImplicitLocOpBuilder &,
                                                         ValueRange) const;

  Value buildTiles(bool forInputs, int64_t items, int64_t channels);
  SmallVector<Value> applyToTile(ImplicitLocOpBuilder &inner,
                                 Transform transform,
                                 function_ref<Value(int64_t, int64_t)> read);
  Value transformFilter();
  Value transformInputs();
  Value multiply(Value inputs, Value filter);
  Value transformProducts(Value products);

  ConstantProduct convolution;
  WinogradPlan plan;
  ImplicitLocOpBuilder b;
  int64_t points;
};

} // namespace

static bool isZeroFloat(Value value) {
  return value && matchPattern(value, m_AnyZeroFloat());
}

/// Whether the window slides by one pixel, and the filter is [output, input,
/// row, column]. A weight that is not finite would spoil results that it has no
/// part in.
static bool isPlainConvolution(ConstantProduct &product) {
  AffineExpr n, y, x, k, i, j, c;
  bindDims(product.op.getContext(), n, y, x, k, i, j, c);
  return product.getImageIndices().equals({n, y + i, x + j, c}) &&
         product.getFilterIndices().equals({k, c, i, j}) &&
         product.filterShape[2] * product.filterShape[3] > 1 &&
         llvm::all_of(product.filter,
                      [](float weight) { return std::isfinite(weight); });
}

/// Later pieces of the filter read tiles of inputs beyond the last of outputs.
Value WinogradBuilder::buildTiles(bool forInputs, int64_t items,
                                  int64_t channels) {
  SmallVector<OpFoldResult> sizes = convolution.result.getMixedSizes();
  for (auto [axis, size] : llvm::zip_first(plan, llvm::drop_begin(sizes)))
    size = affine::makeComposedFoldedAffineApply(
        b, b.getLoc(),
        b.getAffineSymbolExpr(0).ceilDiv(axis.outputs) +
            (forInputs ? axis.getPieces() - 1 : 0),
        size);
  sizes.back() = b.getIndexAttr(items);
  sizes.push_back(b.getIndexAttr(channels));
  return b.create<tensor::EmptyOp>(sizes, b.getF32Type());
}

/// Transforms each row of a tile as soon as it is read, and then each column.
SmallVector<Value>
WinogradBuilder::applyToTile(ImplicitLocOpBuilder &inner, Transform transform,
                             function_ref<Value(int64_t, int64_t)> read) {
  SmallVector<SmallVector<Value>> rows;
  for (int64_t row = 0; row < plan[0].points; ++row)
    rows.push_back((plan[1].*transform)(
        inner,
        llvm::map_to_vector(llvm::seq(plan[1].points), [&](int64_t column) {
          return read(row, column);
        })));
  SmallVector<Value> byColumn;
  for (size_t column = 0; column < rows.front().size(); ++column)
    byColumn.append((plan[0].*transform)(
        inner, llvm::map_to_vector(
                   rows, [&](ArrayRef<Value> row) { return row[column]; })));
  return byColumn;
}

static Value buildPick(ImplicitLocOpBuilder &b, ValueRange items,
                       Value position) {
  auto type =
      VectorType::get(static_cast<int64_t>(items.size()), b.getF32Type());
  return b.create<vector::ExtractElementOp>(
      b.create<vector::FromElementsOp>(type, items), position);
}

/// Gives [output, input, row piece, column piece, point]. Points go by column.
Value WinogradBuilder::transformFilter() {
  const auto &[rows, columns] = plan;
  SmallVector<double> rowMatrix = rows.getFilterMatrix();
  SmallVector<double> columnMatrix = columns.getFilterMatrix();
  auto type = RankedTensorType::get(
      {convolution.filterShape[0], convolution.filterShape[1], rows.getPieces(),
       columns.getPieces(), points},
      b.getF32Type());
  auto weigh = [](const double *weights, const auto *items, int64_t count) {
    return std::inner_product(weights, weights + count, items, 0.0);
  };
  return b.create<arith::ConstantOp>(cast<TypedAttr>(
      makeConstant(type, [&, &rows = rows, &columns = columns](char *data) {
        auto *next = reinterpret_cast<float *>(data);
        int64_t columnPoints = columns.getPieces() * columns.points;
        SmallVector<double> half(columnPoints * rows.taps);
        for (const float *window = convolution.filter.begin();
             window != convolution.filter.end();
             window += rows.taps * columns.taps) {
          for (int64_t column = 0; column < columnPoints; ++column)
            for (int64_t tap = 0; tap < rows.taps; ++tap)
              half[column * rows.taps + tap] =
                  weigh(&columnMatrix[column * columns.taps],
                        window + tap * columns.taps, columns.taps);
          for (int64_t piece = 0; piece < rows.getPieces(); ++piece)
            for (int64_t column = 0; column < columnPoints; ++column)
              for (int64_t row = 0; row < rows.points; ++row)
                *next++ = static_cast<float>(
                    weigh(&rowMatrix[(piece * rows.points + row) * rows.taps],
                          &half[column * rows.taps], rows.taps));
        }
      })));
}

Value WinogradBuilder::transformInputs() {
  Value image = convolution.getImage();
  SmallVector<OpFoldResult> before(4, b.getIndexAttr(0));
  llvm::SmallBitVector padded(4);
  padded.set(1, 3);
  if (auto pad = image.getDefiningOp<tensor::PadOp>();
      pad && isZeroFloat(pad.getConstantPaddingValue()) &&
      !pad.getPaddedDims().test(padded)) {
    image = pad.getSource();
    before = pad.getMixedLowPad();
  }
  SmallVector<Value> offsets =
      getValueOrCreateConstantIndexOp(b, b.getLoc(), before);
  SmallVector<Value> sizes = getValueOrCreateConstantIndexOp(
      b, b.getLoc(), tensor::getMixedSizes(b, b.getLoc(), image));
  Value zero = b.create<arith::ConstantOp>(b.getF32FloatAttr(0));

  // A spare point keeps tiles from lying a power of two apart, in one cache
  // set.
  return convolution.buildStep(
      b, buildTiles(/*forInputs=*/true, points + 1, convolution.filterShape[1]),
      "input transform", [&](ImplicitLocOpBuilder &inner, ValueRange indices) {
        auto locate = [&](int64_t axis, int64_t step) -> Value {
          AffineExpr place =
              inner.getAffineDimExpr(0) * plan[axis - 1].outputs + step;
          return inner.create<arith::SubIOp>(
              inner.create<affine::AffineApplyOp>(place, indices[axis]),
              offsets[axis]);
        };
        SmallVector<Value> items = applyToTile(
            inner, &WinogradAxis::transformInputs,
            [&](int64_t row, int64_t column) {
              return buildPaddedRead(
                  inner, inner.getLoc(), image,
                  {indices[0], locate(1, row), locate(2, column), indices[4]},
                  sizes, padded, zero);
            });
        items.push_back(zero);
        return buildPick(inner, items, indices[3]);
      });
}

Value WinogradBuilder::multiply(Value inputs, Value filter) {
  auto index = [&](int64_t value) -> Value {
    return b.create<arith::ConstantIndexOp>(value);
  };
  SmallVector<Value> starts(3, index(0));
  SmallVector<Value> steps(3, index(1));
  SmallVector<Value> ends{index(plan[0].getPieces()),
                          index(plan[1].getPieces()),
                          index(convolution.filterShape[1])};
  Value zero = b.create<arith::ConstantOp>(b.getF32FloatAttr(0));
  return convolution.buildStep(
      b, buildTiles(/*forInputs=*/false, points, convolution.filterShape[0]),
      "products", [&](ImplicitLocOpBuilder &inner, ValueRange at) {
        auto addProduct = [&](OpBuilder &nested, Location loc, ValueRange loops,
                              ValueRange sum) -> scf::ValueVector {
          Value row = nested.create<arith::AddIOp>(loc, at[1], loops[0]);
          Value column = nested.create<arith::AddIOp>(loc, at[2], loops[1]);
          Value input = nested.create<tensor::ExtractOp>(
              loc, inputs, ValueRange{at[0], row, column, at[3], loops[2]});
          Value weight = nested.create<tensor::ExtractOp>(
              loc, filter,
              ValueRange{at[4], loops[2], loops[0], loops[1], at[3]});
          return {nested.create<math::FmaOp>(loc, input, weight, sum.front())};
        };
        return scf::buildLoopNest(inner, inner.getLoc(), starts, ends, steps,
                                  zero, addProduct)
            .results.front();
      });
}

Value WinogradBuilder::transformProducts(Value products) {
  return convolution.buildStep(
      b,
      buildTiles(/*forInputs=*/false, plan[0].outputs * plan[1].outputs,
                 convolution.filterShape[0]),
      "output transform", [&](ImplicitLocOpBuilder &inner, ValueRange indices) {
        auto read = [&](int64_t row, int64_t column) -> Value {
          SmallVector<Value> place(indices);
          place[3] = inner.create<arith::ConstantIndexOp>(
              column * plan[0].points + row);
          return inner.create<tensor::ExtractOp>(products, place);
        };
        return buildPick(
            inner, applyToTile(inner, &WinogradAxis::transformProducts, read),
            indices[3]);
      });
}

Value WinogradBuilder::build() {
  Value filter = transformFilter();
  Value tiles = transformProducts(multiply(transformInputs(), filter));
  return convolution.buildStep(
      b, convolution.result, "result",
      [&](ImplicitLocOpBuilder &inner, ValueRange indices) -> Value {
        AffineExpr y, x;
        bindDims(inner.getContext(), y, x);
        auto apply = [&](AffineExpr expr) -> Value {
          return inner.create<affine::AffineApplyOp>(AffineMap::get(2, 0, expr),
                                                     indices.slice(1, 2));
        };
        int64_t height = plan[0].outputs;
        int64_t width = plan[1].outputs;
        return inner.create<tensor::ExtractOp>(
            tiles,
            ValueRange{indices[0], apply(y.floorDiv(height)),
                       apply(x.floorDiv(width)),
                       apply(x % width * height + y % height), indices[3]});
      });
}

namespace {

struct Winograd : pdop::impl::WinogradBase<Winograd> {
  using Base::Base;

  void runOnOperation() override {
    std::optional<Target> target = Target::get(cpu, getOperation().getLoc());
    if (!target)
      return signalPassFailure();
    getOperation().walk([&](linalg::GenericOp op) {
      std::optional<ConstantProduct> convolution = ConstantProduct::match(op);
      if (!convolution || !isPlainConvolution(*convolution))
        return;
      if (std::optional<WinogradPlan> plan =
              chooseWinogradPlan(*convolution, *target))
        op.getResult(0).replaceAllUsesWith(
            WinogradBuilder(*convolution, *plan).build());
    });
    eraseDeadOps(getOperation());
  }
};

} // namespace
