//===- Convolution.cpp - Lowering convolutions ----------------------------===//
//
// Each is one generic op whose loops are the result's dimensions, the filter's
// spatial ones, and a group's input channels.
//
//===----------------------------------------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Convolution.h"

#include "PdOp/Analysis/Exactness.h"
#include "Window.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// The channel indices of a convolution, in terms of its loops.
struct ChannelIndices {
  AffineExpr input;
  AffineExpr inputInGroup;
  AffineExpr output;
  AffineExpr outputInGroup;
};

} // namespace

static FailureOr<ChannelIndices> getChannelIndices(Lowering &lowering,
                                                   Layout layout, int64_t rank,
                                                   int64_t groups,
                                                   const DimExpr &inputs,
                                                   const DimExpr &outputs) {
  AffineExpr output = lowering.getAffineDimExpr(getChannelAxis(layout, rank));
  AffineExpr input = lowering.getAffineDimExpr(2 * rank - 2);
  if (groups == 1)
    return ChannelIndices{input, input, output, output};
  if (!inputs.isConstant() || !outputs.isConstant())
    return lowering.emitError(
        "a grouped convolution needs static channel counts");
  int64_t groupSize = std::max<int64_t>(outputs.getOffset(), 1);
  return ChannelIndices{output.floorDiv(groupSize) * inputs.getOffset() + input,
                        input, output, output % groupSize};
}

/// `outputAxis` is the filter's axis of output channels.
static Value convolve(Lowering &lowering, LinearOpInterface op, Layout layout,
                      const Lowering::Access &image, Lowering::Access filter,
                      int64_t outputAxis, ArrayRef<DimExpr> reduced) {
  Value result = op->getResult(0);
  // A constant is packed later. Any other filter is reordered here, so that it
  // is read in the direction that the result is written.
  if (layout == Layout::NHWC && !matchPattern(filter.tensor, m_Constant())) {
    auto order = llvm::to_vector(llvm::seq<int64_t>(2, getRank(result)));
    order.append({1 - outputAxis, outputAxis});
    filter = {lowering.transpose(filter.tensor, order),
              applyPermutation(filter.indices, order)};
  }
  Type type = getElementTypeOrSelf(result);
  Type wide = getComputeType(type);
  Value sums = lowering.reduce(
      lowering.getShape(result), wide, getZero(wide), reduced, {image, filter},
      [&](ScalarBuilder &b, ValueRange x) {
        return buildMultiplyAdd(b, type, x[0], x[1], x[2], hasInexactSums(op));
      });
  return lowering.convert(sums, type);
}

template <typename Op>
static Value lowerConvolution(Op op, Lowering &lowering) {
  Layout layout = op.getDataFormat();
  Dims filter = lowering.getShape(op.getFilter());
  FailureOr<ChannelIndices> channels =
      getChannelIndices(lowering, layout, Op::kRank, op.getGroups(), filter[1],
                        floorDiv(filter[0], op.getGroups()));
  if (failed(channels))
    return nullptr;

  Lowering::Access image = accessWindows(
      lowering, op.getInput(), layout, op.getWindow(lowering.getTable()),
      getZero(op.getType().getElementType()));
  image.indices[getChannelAxis(layout, Op::kRank)] = channels->input;
  Lowering::Access taps{op.getFilter(),
                        {channels->output, channels->inputInGroup}};
  for (int64_t i = 0; i < Op::kRank - 2; ++i)
    taps.indices.push_back(lowering.getAffineDimExpr(Op::kRank + i));
  Dims reduced(ArrayRef(filter).drop_front(2));
  reduced.push_back(filter[1]);
  return convolve(lowering, op, layout, image, taps, /*outputAxis=*/0, reduced);
}

/// Spaces the input's pixels a stride apart, with zeros between and around
/// them, so that a reversed filter slides over them with stride 1.
static Value spreadPixels(Lowering &lowering, Value input, Layout layout,
                          const Window &window) {
  Dims shape = lowering.getShape(input);
  int64_t axes = getRank(input) - 2;
  for (int64_t i = 0; i < axes; ++i)
    shape[getSpatialAxis(layout, i)] =
        window[i].input + window[i].getSpan() - 1;
  Type type = getElementTypeOrSelf(input);
  return lowering.generate(
      shape, type, [&](ScalarBuilder &b, ValueRange indices) {
        SmallVector<Value> source(indices);
        Value zero = buildIndex(b, 0);
        Value isPixel = b.create<arith::ConstantOp>(b.getBoolAttr(true));
        for (int64_t i = 0; i < axes; ++i) {
          const WindowAxis &axis = window[i];
          Value &index = source[getSpatialAxis(layout, i)];
          Value place = b.create<arith::AddIOp>(
              index, lowering.getIndex(axis.before - axis.getSpan() + 1));
          AffineExpr d0 = b.getAffineDimExpr(0);
          index =
              b.create<affine::AffineApplyOp>(d0.floorDiv(axis.stride), place);
          Value isInside = b.create<arith::CmpIOp>(
              arith::CmpIPredicate::ult, index, lowering.getIndex(axis.output));
          Value isAligned = b.create<arith::CmpIOp>(
              arith::CmpIPredicate::eq,
              b.create<affine::AffineApplyOp>(
                  AffineMap::get(1, 0, d0 % axis.stride), place),
              zero);
          index = b.create<arith::SelectOp>(isInside, index, zero);
          isPixel = b.create<arith::AndIOp>(
              isPixel, b.create<arith::AndIOp>(isInside, isAligned));
        }
        Value pixel = Lowering::extract(b, input, source);
        return b.create<arith::SelectOp>(
            isPixel, pixel, b.create<arith::ConstantOp>(getZero(type)));
      });
}

template <typename Op>
static Value lowerTransposedConvolution(Op op, Lowering &lowering) {
  Layout layout = op.getDataFormat();
  Dims filter = lowering.getShape(op.getFilter());
  DimExpr groupInputs = floorDiv(filter[0], op.getGroups());
  FailureOr<ChannelIndices> channels = getChannelIndices(
      lowering, layout, Op::kRank, op.getGroups(), groupInputs, filter[1]);
  if (failed(channels))
    return nullptr;
  if (!llvm::all_of(llvm::drop_begin(filter, 2),
                    [](const DimExpr &size) { return size.isConstant(); })) {
    op.emitOpError("needs a filter of static height and width");
    return nullptr;
  }

  Window window = op.getWindow(lowering.getTable());
  bool tilesResult = llvm::all_of(window, [](const WindowAxis &axis) {
    return axis.size == axis.stride && axis.dilation == 1 && axis.before == 0 &&
           axis.getOverhang() == 0;
  });
  Lowering::Access image{op.getInput(), lowering.getLoops(Op::kRank)};
  Lowering::Access taps{op.getFilter(),
                        {channels->input, channels->outputInGroup}};
  image.indices[getChannelAxis(layout, Op::kRank)] = channels->input;
  Dims reduced(window.size(), 1);
  reduced.push_back(groupInputs);
  for (int64_t i = 0; i < Op::kRank - 2; ++i) {
    AffineExpr &index = image.indices[getSpatialAxis(layout, i)];
    if (tilesResult) {
      // Each result comes from one pixel and one tap.
      taps.indices.push_back(index % window[i].stride);
      index = index.floorDiv(window[i].stride);
    } else {
      AffineExpr tap = lowering.getAffineDimExpr(Op::kRank + i);
      taps.indices.push_back(tap);
      index = index +
              (-tap + (window[i].size.getOffset() - 1)) * window[i].dilation;
      reduced[i] = window[i].size;
    }
  }
  if (!tilesResult)
    image.tensor = spreadPixels(lowering, op.getInput(), layout, window);
  return convolve(lowering, op, layout, image, taps, /*outputAxis=*/1, reduced);
}

void pdop::addConvolutionLowerings(LoweringTable &table) {
  table.add<Conv2dOp>(lowerConvolution<Conv2dOp>);
  table.add<DepthwiseConv2dOp>(lowerConvolution<DepthwiseConv2dOp>);
  table.add<Conv3dOp>(lowerConvolution<Conv3dOp>);
  table.add<Conv3dTransposeOp>(lowerTransposedConvolution<Conv3dTransposeOp>);
  table.add<Conv2dTransposeOp>(lowerTransposedConvolution<Conv2dTransposeOp>);
  table.add<DepthwiseConv2dTransposeOp>(
      lowerTransposedConvolution<DepthwiseConv2dTransposeOp>);
}
