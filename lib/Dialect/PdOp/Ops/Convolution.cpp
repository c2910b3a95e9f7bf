//===- Convolution.cpp - Convolutions -------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Convolution.h"

using namespace mlir;
using namespace mlir::pdop;

// Each helper takes an op or its adaptor.

template <typename Op>
static WindowAttributes getFilterAttributes(Op op) {
  return {op.getDataFormat(), op.getPaddingAlgorithm(), op.getStrides(),
          op.getPaddings(), op.getDilations()};
}

template <typename Op>
static Window getForwardWindow(Op op, ShapeTable &shapes) {
  Dims filter = shapes.getShape(op.getFilter());
  return getFilterAttributes(op).resolve(shapes.getShape(op.getInput()),
                                         ArrayRef(filter).drop_front(2));
}

// `output_size` is an operand in two dimensions, and an attribute in three.

static Dims getRequestedSizes(Value sizes, ShapeTable &shapes) {
  return shapes.getContents(sizes).value_or(Dims());
}

static Dims getRequestedSizes(ArrayRef<int64_t> sizes, ShapeTable &) {
  return Dims(sizes.begin(), sizes.end());
}

/// The window of the convolution that leads from the result back to the input.
template <typename Op>
static Window getTransposedWindow(Op op, ShapeTable &shapes) {
  // Paddle finds `SAME` padding as if this were a forward convolution.
  Window window = getForwardWindow(op, shapes);
  Dims sizes = getRequestedSizes(op.getOutputSize(), shapes);
  SmallVector<int64_t> extra = op.getOutputPadding();
  extra.resize(window.size());
  for (auto [i, axis] : llvm::enumerate(window)) {
    axis.excess = 0;
    axis.output = std::exchange(axis.input, 0);
    axis.input =
        sizes.empty() ? axis.getOverhang() - axis.after + extra[i] : sizes[i];
  }
  return window;
}

template <typename Op>
static LogicalResult verifyConvolution(Op op, int64_t rank,
                                       ShapeContext &context) {
  if (op.getGroups() < 1)
    return context.reject("needs a positive number of 'groups'");
  return failure(
      failed(context.getElementType({op.getInput(), op.getFilter()})) ||
      failed(context.getShape(op.getInput(), rank, "input")) ||
      failed(context.getShape(op.getFilter(), rank, "filter")) ||
      failed(getFilterAttributes(op).verify(context, rank - 2)));
}

template <typename Op>
static LogicalResult inferConvolution(Op op, int64_t rank,
                                      ShapeContext &context) {
  if (failed(verifyConvolution(op, rank, context)))
    return failure();
  Layout layout = op.getDataFormat();
  Dims input = context.getShape(op.getInput());
  Dims filter = context.getShape(op.getFilter());
  context.requireEqual(input[getChannelAxis(layout, rank)],
                       filter[1] * op.getGroups(),
                       "has a filter for another number of input channels");
  context.requireDivisible(filter[0], op.getGroups(),
                           "cannot share its output channels among its groups");
  Window window = getForwardWindow(op, context.getTable());
  requireWindowFits(context, window);
  return context.addResult(
      getElementTypeOrSelf(op.getInput()),
      getImageShape(layout, input[0], filter[0], window, &WindowAxis::output));
}

template <typename Op>
static LogicalResult inferTransposedConvolution(Op op, int64_t rank,
                                                ShapeContext &context) {
  if constexpr (std::is_convertible_v<decltype(op.getOutputSize()), Value>)
    if (failed(context.getIntegers(op.getOutputSize(), "output_size")))
      return failure();
  if (failed(verifyConvolution(op, rank, context)))
    return failure();
  size_t axes = rank - 2;
  for (size_t count :
       {getRequestedSizes(op.getOutputSize(), context.getTable()).size(),
        op.getOutputPadding().size()})
    if (count != 0 && count != axes)
      return context.reject("needs " + spellAxisCount(axes) +
                            " items or none in 'output_size' and "
                            "'output_padding'");

  Layout layout = op.getDataFormat();
  Dims input = context.getShape(op.getInput());
  Dims filter = context.getShape(op.getFilter());
  context.requireEqual(input[getChannelAxis(layout, rank)], filter[0],
                       "has a filter for another number of input channels");
  context.requireDivisible(filter[0], op.getGroups(),
                           "cannot share its input channels among its groups");
  Window window = getTransposedWindow(op, context.getTable());
  requireWindowFits(context, window);
  for (const WindowAxis &axis : window) {
    DimExpr extra = axis.after - axis.getOverhang();
    context.requireAtLeast(extra, 0, "has too small an output size");
    context.requireAtLeast(axis.stride - 1, extra,
                           "has too large an output size");
  }
  return context.addResult(getElementTypeOrSelf(op.getInput()),
                           getImageShape(layout, input[0],
                                         filter[1] * op.getGroups(), window,
                                         &WindowAxis::input));
}

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Convolution.cpp.inc"

void pdop::detail::registerConvolutionOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Convolution.cpp.inc"
      >();
}
