//===- Convolution.cpp - Lowering convolutions ----------------------------===//
//
// Where upstream has no named op, a convolution is one generic op whose loops
// are the result's dimensions, the filter's spatial ones, and a group's input
// channels.
//
//===----------------------------------------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Convolution.h"

#include "Contraction.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "Window.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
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
  return Contraction(op, lowering).buildGeneric(reduced, image, filter);
}

namespace {

/// Builds a convolution as a named op, from its padded image.
class NamedConvolution {
public:
  NamedConvolution(LinearOpInterface op, Lowering &lowering, Layout layout,
                   Value image, const Window &window)
      : lowering(lowering), sums(op, lowering), layout(layout), image(image),
        filter(op->getOperand(1)), shape(lowering.getShape(op->getResult(0))),
        attributes(getWindowAttributes(lowering, window)) {}

  /// Null if upstream has no such op.
  Value build(int64_t groups);

private:
  /// The filter's first `channelAxes` run over channels.
  template <typename ChannelsFirst, typename ChannelsLast>
  Value buildInLayout(int64_t channelAxes);
  Value buildGrouped(int64_t groups);

  Lowering &lowering;
  Contraction sums;
  Layout layout;
  Value image;
  Value filter;
  Dims shape;
  SmallVector<NamedAttribute> attributes;
};

} // namespace

template <typename ChannelsFirst, typename ChannelsLast>
Value NamedConvolution::buildInLayout(int64_t channelAxes) {
  if (layout == Layout::NCHW)
    return sums.buildNamed<ChannelsFirst>(shape, image, filter, attributes);
  auto order = llvm::to_vector(llvm::seq(channelAxes, getRank(filter)));
  llvm::append_range(order, llvm::reverse(llvm::seq(channelAxes)));
  return sums.buildNamed<ChannelsLast>(
      shape, image, lowering.transpose(filter, order), attributes);
}

Value NamedConvolution::buildGrouped(int64_t groups) {
  auto split = [&](Dims extents, int64_t axis) {
    extents[axis] = floorDiv(extents[axis], groups);
    extents.insert(extents.begin() + axis, groups);
    return extents;
  };
  Value input = lowering.reshape(image, split(lowering.getShape(image), 1));
  Value weights = lowering.reshape(filter, split(lowering.getShape(filter), 0));
  return lowering.reshape(sums.buildNamed<linalg::Conv2DNgchwGfchwOp>(
                              split(shape, 1), input, weights, attributes),
                          shape);
}

Value NamedConvolution::build(int64_t groups) {
  using namespace linalg;
  bool isPlanar = shape.size() == 4;
  if (groups == 1)
    return isPlanar ? buildInLayout<Conv2DNchwFchwOp, Conv2DNhwcHwcfOp>(2)
                    : buildInLayout<Conv3DNcdhwFcdhwOp, Conv3DNdhwcDhwcfOp>(2);

  Dims extents = lowering.getShape(filter);
  if (extents[0] == groups && extents[1] == 1) {
    extents.erase(extents.begin() + 1);
    filter = lowering.reshape(filter, extents);
    return isPlanar ? buildInLayout<DepthwiseConv2DNchwChwOp,
                                    DepthwiseConv2DNhwcHwcOp>(1)
                    : buildInLayout<DepthwiseConv3DNcdhwCdhwOp,
                                    DepthwiseConv3DNdhwcDhwcOp>(1);
  }
  if (isPlanar && layout == Layout::NCHW && !lowering.isForKernels())
    return buildGrouped(groups);
  return nullptr;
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

  Window window = op.getWindow(lowering.getTable());
  Lowering::Access image =
      accessWindows(lowering, op.getInput(), layout, window,
                    getZero(op.getType().getElementType()));
  if (Value named = NamedConvolution(op, lowering, layout, image.tensor, window)
                        .build(op.getGroups()))
    return named;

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

/// Where each NHWC pixel gives a block of the result of its own, multiplies the
/// pixel by all taps at once, and then moves the products to their places.
static Value multiplyByAllTaps(LinearOpInterface op, Lowering &lowering,
                               const ConstantData &filter) {
  ArrayRef<int64_t> extents = filter.type.getShape();
  int64_t inputs = extents[0];
  int64_t outputs = extents[1];
  int64_t height = extents[2];
  int64_t width = extents[3];
  int64_t taps = height * width;
  Value byTap = lowering.create<arith::ConstantOp>(
      gatherConstant(filter,
                     RankedTensorType::get({inputs, taps, outputs},
                                           filter.type.getElementType()),
                     {outputs * taps, 1, taps}));
  Dims shape = lowering.getShape(op->getOperand(0));
  shape.back() = taps * outputs;
  Value products =
      Contraction(op, lowering)
          .buildNamed<linalg::Conv2DNhwcHwcfOp>(
              shape, op->getOperand(0),
              lowering.reshape(byTap, Dims{1, 1, inputs, taps * outputs}));

  auto locate = [&](ScalarBuilder &b, SmallVector<Value> &indices) {
    AffineExpr y, x, k;
    bindDims(b.getContext(), y, x, k);
    auto apply = [&](AffineExpr expr) -> Value {
      return b.create<affine::AffineApplyOp>(AffineMap::get(3, 0, expr),
                                             ArrayRef(indices).drop_front());
    };
    indices = {indices[0], apply(y.floorDiv(height)), apply(x.floorDiv(width)),
               apply((y % height * width + x % width) * outputs + k)};
  };
  return lowering.rearrange(products, lowering.getShape(op->getResult(0)),
                            locate);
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
  Attribute constant;
  matchPattern(op.getFilter(), m_Constant(&constant));
  if (std::optional<ConstantData> data = ConstantData::get(constant);
      data && !data->isSplat && tilesResult && Op::kRank == 4 &&
      layout == Layout::NHWC && op.getGroups() == 1)
    return multiplyByAllTaps(op, lowering, *data);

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

void pdop::populateConvolutionToLinalgPatterns(LinalgConversion &conversion,
                                               RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<Conv2dOp>(lowerConvolution<Conv2dOp>);
  rules.add<DepthwiseConv2dOp>(lowerConvolution<DepthwiseConv2dOp>);
  rules.add<Conv3dOp>(lowerConvolution<Conv3dOp>);
  rules.add<Conv3dTransposeOp>(lowerTransposedConvolution<Conv3dTransposeOp>);
  rules.add<Conv2dTransposeOp>(lowerTransposedConvolution<Conv2dTransposeOp>);
  rules.add<DepthwiseConv2dTransposeOp>(
      lowerTransposedConvolution<DepthwiseConv2dTransposeOp>);
}
