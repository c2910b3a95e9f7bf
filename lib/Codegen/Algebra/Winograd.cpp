//===- Winograd.cpp - Convolutions with fewer multiplications -------------===//
//
// The intermediate tensors are [image, tile row, tile column, point, channel],
// so that a band of rows is a band of tiles.
//
// Every input of a tile adds rounding errors to all of its results, even those
// whose windows miss it. That matters only where a result is far smaller than
// the terms that it came from: beside an outlier, or over a blank window. Such
// pixels, and those of a tile that is not finite, are computed again directly.
//
//===----------------------------------------------------------------------===//

#include "../Support/KernelBuilding.h"
#include "ConstantConvolution.h"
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

namespace mlir::pdop {
#define GEN_PASS_DEF_WINOGRAD
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

class WinogradBuilder {
public:
  WinogradBuilder(const ConstantConvolution &convolution,
                  const WinogradPlan &plan)
      : convolution(convolution), plan(plan),
        b(convolution.op->getLoc(), convolution.op),
        points(plan[0].points * plan[1].points),
        outputs(plan[0].outputs * plan[1].outputs) {}

  Value build();

private:
  using Transform = SmallVector<Value> (WinogradAxis::*)(ImplicitLocOpBuilder &,
                                                         ValueRange) const;

  /// Builds a kernel that profiles will call that step of the convolution.
  Value
  buildStep(Value destination, StringRef step,
            function_ref<Value(ImplicitLocOpBuilder &, ValueRange)> element);
  Value buildTiles(bool forInputs, ArrayRef<int64_t> extents);
  void findImage();
  Value readPixel(OpBuilder &inner, ValueRange indices);
  SmallVector<Value> applyToTile(ImplicitLocOpBuilder &inner,
                                 Transform transform,
                                 function_ref<Value(int64_t, int64_t)> read);
  Value transformFilter();
  Value transformInputs();
  Value multiply(Value inputs, Value filter);
  Value transformProducts(Value products);
  Value measure(Value tiles);
  Value convolveDirectly(OpBuilder &inner, ValueRange indices);
  Value buildResult(Value tiles, Value magnitudes);

  ConstantConvolution convolution;
  WinogradPlan plan;
  ImplicitLocOpBuilder b;
  int64_t points;
  int64_t outputs;
  /// The image without its padding, and where it starts in the padded one.
  Value image;
  SmallVector<Value> imageSizes;
  SmallVector<Value> imageOffsets;
  Value zero = b.create<arith::ConstantOp>(b.getF32FloatAttr(0));
};

} // namespace

static bool isZeroFloat(Value value) {
  return value && matchPattern(value, m_AnyZeroFloat());
}

Value WinogradBuilder::buildStep(
    Value destination, StringRef step,
    function_ref<Value(ImplicitLocOpBuilder &, ValueRange)> element) {
  return buildKernel(
             b, b.getLoc(), destination,
             (step + " of " + getKernelLabel(convolution.op)).str(),
             [&](OpBuilder &nested, ValueRange indices) -> SmallVector<Value> {
               ImplicitLocOpBuilder inner(b.getLoc(), nested);
               return {element(inner, indices)};
             })
      .getResult(0);
}

/// Later pieces of the filter read tiles of inputs beyond the last of outputs.
Value WinogradBuilder::buildTiles(bool forInputs, ArrayRef<int64_t> extents) {
  SmallVector<OpFoldResult> sizes = convolution.result.getMixedSizes();
  for (auto [axis, size] : llvm::zip_first(plan, llvm::drop_begin(sizes)))
    size = affine::makeComposedFoldedAffineApply(
        b, b.getLoc(),
        b.getAffineSymbolExpr(0).ceilDiv(axis.outputs) +
            (forInputs ? axis.getPieces() - 1 : 0),
        size);
  sizes.pop_back();
  sizes.append(getAsIndexOpFoldResult(b.getContext(), extents));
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

/// Writes the weighted sum of the `taps` rows of `length` items at `source`.
template <typename Item>
static void weighRows(const double *weights, int64_t taps, const double *source,
                      int64_t length, Item *destination) {
  SmallVector<double, 512> sums(length);
  for (int64_t tap = 0; tap < taps; ++tap)
    if (double weight = weights[tap]; weight != 0)
      for (int64_t i = 0; i < length; ++i)
        sums[i] += weight * source[tap * length + i];
  llvm::copy(sums, destination);
}

/// Gives [row piece, column piece, point, output, input]. Points go by column.
Value WinogradBuilder::transformFilter() {
  const WinogradAxis &rows = plan[0];
  const WinogradAxis &columns = plan[1];
  SmallVector<double> rowMatrix = rows.getFilterMatrix();
  SmallVector<double> columnMatrix = columns.getFilterMatrix();
  int64_t channels = convolution.filterShape[0];
  int64_t inputs = convolution.filterShape[1];
  int64_t columnPoints = columns.getPieces() * columns.points;
  // These are [column tap, row tap, input] and [row tap, input].
  SmallVector<double> windows(columns.taps * rows.taps * inputs);
  SmallVector<double> half(rows.taps * inputs);

  auto transformChannel = [&](int64_t channel, float *result) {
    const float *next = &convolution.filter[channel * windows.size()];
    for (int64_t input = 0; input < inputs; ++input)
      for (int64_t row = 0; row < rows.taps; ++row)
        for (int64_t column = 0; column < columns.taps; ++column)
          windows[(column * rows.taps + row) * inputs + input] = *next++;
    for (int64_t column = 0; column < columnPoints; ++column) {
      weighRows(&columnMatrix[column * columns.taps], columns.taps,
                windows.data(), rows.taps * inputs, half.data());
      for (int64_t row = 0; row < rows.getPieces() * rows.points; ++row) {
        int64_t point =
            (row / rows.points * columnPoints + column) * rows.points +
            row % rows.points;
        weighRows(&rowMatrix[row * rows.taps], rows.taps, half.data(), inputs,
                  result + (point * channels + channel) * inputs);
      }
    }
  };
  auto type = RankedTensorType::get(
      {rows.getPieces(), columns.getPieces(), points, channels, inputs},
      b.getF32Type());
  return b.create<arith::ConstantOp>(
      cast<TypedAttr>(makeConstant(type, [&](char *data) {
        for (int64_t channel = 0; channel < channels; ++channel)
          transformChannel(channel, reinterpret_cast<float *>(data));
      })));
}

static llvm::SmallBitVector getSpatialAxes() {
  return llvm::SmallBitVector(4).set(1, 3);
}

void WinogradBuilder::findImage() {
  image = convolution.getImage();
  SmallVector<OpFoldResult> before(4, b.getIndexAttr(0));
  if (auto pad = image.getDefiningOp<tensor::PadOp>();
      pad && isZeroFloat(pad.getConstantPaddingValue()) &&
      !pad.getPaddedDims().test(getSpatialAxes())) {
    image = pad.getSource();
    before = pad.getMixedLowPad();
  }
  imageOffsets = getValueOrCreateConstantIndexOp(b, b.getLoc(), before);
  imageSizes = getValueOrCreateConstantIndexOp(
      b, b.getLoc(), tensor::getMixedSizes(b, b.getLoc(), image));
}

/// `indices` are those of the padded image.
Value WinogradBuilder::readPixel(OpBuilder &inner, ValueRange indices) {
  SmallVector<Value> place(indices);
  for (int64_t axis : {1, 2})
    place[axis] = inner.create<arith::SubIOp>(b.getLoc(), place[axis],
                                              imageOffsets[axis]);
  return buildPaddedRead(inner, b.getLoc(), image, place, imageSizes,
                         getSpatialAxes(), zero);
}

Value WinogradBuilder::transformInputs() {
  // A spare point keeps tiles from lying a power of two apart, in one cache
  // set.
  return buildStep(
      buildTiles(/*forInputs=*/true, {points + 1, convolution.filterShape[1]}),
      "input transform", [&](ImplicitLocOpBuilder &inner, ValueRange indices) {
        auto locate = [&](int64_t axis, int64_t step) -> Value {
          AffineExpr place =
              inner.getAffineDimExpr(0) * plan[axis - 1].outputs + step;
          return inner.create<affine::AffineApplyOp>(place, indices[axis]);
        };
        SmallVector<Value> items = applyToTile(
            inner, &WinogradAxis::transformInputs,
            [&](int64_t row, int64_t column) {
              return readPixel(inner, {indices[0], locate(1, row),
                                       locate(2, column), indices[4]});
            });
        items.push_back(zero);
        return buildPick(inner, items, indices[3]);
      });
}

Value WinogradBuilder::multiply(Value inputs, Value filter) {
  // The transform back magnifies the errors of narrowed factors, and with more
  // points along an axis it does so too much.
  constexpr int64_t kMostPointsToNarrow = 6;
  bool toleratesRounding =
      std::max(plan[0].points, plan[1].points) <= kMostPointsToNarrow;
  Location loc = b.getLoc();
  return buildStep(
      buildTiles(/*forInputs=*/false, {points, convolution.filterShape[0]}),
      "products", [&](ImplicitLocOpBuilder &inner, ValueRange at) {
        auto getFactors = [&](OpBuilder &nested, ValueRange loops) {
          Value row = nested.create<arith::AddIOp>(loc, at[1], loops[0]);
          Value column = nested.create<arith::AddIOp>(loc, at[2], loops[1]);
          Value input = nested.create<tensor::ExtractOp>(
              loc, inputs, ValueRange{at[0], row, column, at[3], loops[2]});
          Value weight = nested.create<tensor::ExtractOp>(
              loc, filter,
              ValueRange{loops[0], loops[1], at[3], at[4], loops[2]});
          return std::array{input, weight};
        };
        return buildContraction(
            inner, loc,
            getAsIndexOpFoldResult(loc.getContext(),
                                   {plan[0].getPieces(), plan[1].getPieces(),
                                    convolution.filterShape[1]}),
            zero, /*isInexact=*/toleratesRounding, getFactors);
      });
}

/// After a tile's results, which go by column, comes the bound on their terms.
Value WinogradBuilder::transformProducts(Value products) {
  return buildStep(
      buildTiles(/*forInputs=*/false,
                 {outputs + 1, convolution.filterShape[0]}),
      "output transform", [&](ImplicitLocOpBuilder &inner, ValueRange indices) {
        auto read = [&](int64_t row, int64_t column) -> Value {
          SmallVector<Value> place(indices);
          place[3] = inner.create<arith::ConstantIndexOp>(
              column * plan[0].points + row);
          return inner.create<tensor::ExtractOp>(products, place);
        };
        SmallVector<Value> all =
            applyToTile(inner, &WinogradAxis::transformProducts, read);
        SmallVector<Value> items;
        for (int64_t column = 0; column < plan[1].outputs; ++column)
          llvm::append_range(items,
                             ArrayRef(all).slice(column * (plan[0].outputs + 1),
                                                 plan[0].outputs));
        items.push_back(all.back());
        return buildPick(inner, items, indices[3]);
      });
}

/// Sums the magnitudes of each item of a tile over the channels.
Value WinogradBuilder::measure(Value tiles) {
  Location loc = b.getLoc();
  return buildStep(
      buildTiles(/*forInputs=*/false, outputs + 1), "check",
      [&](ImplicitLocOpBuilder &inner, ValueRange at) {
        auto addMagnitude = [&](OpBuilder &nested, Location, Value channel,
                                ValueRange sum) {
          Value item = nested.create<tensor::ExtractOp>(
              loc, tiles, ValueRange{at[0], at[1], at[2], at[3], channel});
          Value next = nested.create<arith::AddFOp>(
              loc, sum.front(), nested.create<math::AbsFOp>(loc, item));
          nested.create<scf::YieldOp>(loc, next);
        };
        auto [begin, end, step] = std::array<Value, 3>{
            inner.create<arith::ConstantIndexOp>(0),
            inner.create<arith::ConstantIndexOp>(convolution.filterShape[0]),
            inner.create<arith::ConstantIndexOp>(1)};
        return inner.create<scf::ForOp>(begin, end, step, zero, addMagnitude)
            .getResult(0);
      });
}

Value WinogradBuilder::convolveDirectly(OpBuilder &inner, ValueRange indices) {
  Location loc = b.getLoc();
  ArrayRef<int64_t> shape = convolution.filterShape;
  auto getFactors = [&](OpBuilder &nested, ValueRange loops) {
    Value row = nested.create<arith::AddIOp>(loc, indices[1], loops[0]);
    Value column = nested.create<arith::AddIOp>(loc, indices[2], loops[1]);
    Value pixel = readPixel(nested, {indices[0], row, column, loops[2]});
    Value weight = nested.create<tensor::ExtractOp>(
        loc, convolution.weights,
        ValueRange{indices[3], loops[2], loops[0], loops[1]});
    return std::array{pixel, weight};
  };
  return buildContraction(
      inner, loc,
      getAsIndexOpFoldResult(loc.getContext(), {shape[2], shape[3], shape[1]}),
      zero, /*isInexact=*/true, getFactors);
}

Value WinogradBuilder::buildResult(Value tiles, Value magnitudes) {
  // A result's error is about 1e-8 of the bound, so this allows it about 2e-5.
  // On noise, the bound is 1 to 6 times the result for each point.
  constexpr int64_t kLargestBoundPerPoint = 32;
  Value ratio = b.create<arith::ConstantOp>(
      b.getF32FloatAttr(static_cast<float>(kLargestBoundPerPoint * points)));
  return buildStep(
      convolution.result, "result",
      [&](ImplicitLocOpBuilder &inner, ValueRange indices) -> Value {
        AffineExpr y, x;
        bindDims(inner.getContext(), y, x);
        auto apply = [&](AffineExpr expr) -> Value {
          return inner.create<affine::AffineApplyOp>(AffineMap::get(2, 0, expr),
                                                     indices.slice(1, 2));
        };
        int64_t height = plan[0].outputs;
        int64_t width = plan[1].outputs;
        SmallVector<Value> place{indices[0], apply(y.floorDiv(height)),
                                 apply(x.floorDiv(width)),
                                 inner.create<arith::ConstantIndexOp>(outputs)};
        Value bound = inner.create<tensor::ExtractOp>(magnitudes, place);
        place.back() = apply(x % width * height + y % height);
        Value allowed = inner.create<arith::MulFOp>(
            inner.create<tensor::ExtractOp>(magnitudes, place), ratio);
        // The difference of two infinities is NaN, which counts as greater.
        Value isSpoilt = inner.create<arith::CmpFOp>(
            arith::CmpFPredicate::UGT,
            inner.create<arith::SubFOp>(bound, allowed), zero);
        place.push_back(indices[3]);
        return buildRareCase(
            inner, inner.getLoc(), isSpoilt,
            inner.create<tensor::ExtractOp>(tiles, place),
            [&](OpBuilder &rare) { return convolveDirectly(rare, indices); });
      });
}

Value WinogradBuilder::build() {
  findImage();
  Value filter = transformFilter();
  Value tiles = transformProducts(multiply(transformInputs(), filter));
  return buildResult(tiles, measure(tiles));
}

namespace {

struct Winograd : pdop::impl::WinogradBase<Winograd> {
  using Base::Base;

  void runOnOperation() override {
    std::optional<TargetCpu> target =
        TargetCpu::get(cpu, getOperation().getLoc());
    if (!target)
      return signalPassFailure();
    getOperation().walk([&](linalg::Conv2DNhwcHwcfOp op) {
      std::optional<ConstantConvolution> convolution =
          ConstantConvolution::match(op);
      if (!convolution)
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
