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
                                         ArrayRef(filter).take_back(2));
}

/// The window of the convolution that leads from the result back to the input.
template <typename Op>
static Window getTransposedWindow(Op op, ShapeTable &shapes) {
  // Paddle finds `SAME` padding as if this were a forward convolution.
  Window window = getForwardWindow(op, shapes);
  Dims sizes = shapes.getContents(op.getOutputSize()).value_or(Dims());
  SmallVector<int64_t> extra = op.getOutputPadding();
  extra.resize(2);
  for (auto [i, axis] : llvm::enumerate(window)) {
    axis.output = std::exchange(axis.input, 0);
    axis.input =
        sizes.empty() ? axis.getOverhang() - axis.after + extra[i] : sizes[i];
  }
  return window;
}

template <typename Op>
static LogicalResult verifyConvolution(Op op, ShapeContext &context) {
  if (op.getGroups() < 1)
    return context.reject("needs a positive number of 'groups'");
  return failure(
      failed(context.getElementType({op.getInput(), op.getFilter()})) ||
      failed(context.getShape(op.getInput(), 4, "input")) ||
      failed(context.getShape(op.getFilter(), 4, "filter")) ||
      failed(getFilterAttributes(op).verify(context)));
}

template <typename Op>
static LogicalResult inferConvolution(Op op, ShapeContext &context) {
  if (failed(verifyConvolution(op, context)))
    return failure();
  Layout layout = op.getDataFormat();
  Dims input = context.getShape(op.getInput());
  Dims filter = context.getShape(op.getFilter());
  context.requireEqual(input[getChannelAxis(layout, 4)],
                       filter[1] * op.getGroups(),
                       "has a filter for another number of input channels");
  context.requireDivisible(filter[0], op.getGroups(),
                           "cannot share its output channels among its groups");
  Window window = getForwardWindow(op, context.getTable());
  requireWindowFits(context, window);
  return context.addResult(getElementTypeOrSelf(op.getInput()),
                           getImageShape(layout, input[0], filter[0],
                                         window[0].output, window[1].output));
}

template <typename Op>
static LogicalResult inferTransposedConvolution(Op op, ShapeContext &context) {
  FailureOr<Dims> sizes =
      context.getIntegers(op.getOutputSize(), "output_size");
  if (failed(sizes) || failed(verifyConvolution(op, context)))
    return failure();
  if (!llvm::is_contained({0U, 2U}, sizes->size()) ||
      !llvm::is_contained({0U, 2U}, op.getOutputPadding().size()))
    return context.reject("needs two items or none in 'output_size' and "
                          "'output_padding'");

  Layout layout = op.getDataFormat();
  Dims input = context.getShape(op.getInput());
  Dims filter = context.getShape(op.getFilter());
  context.requireEqual(input[getChannelAxis(layout, 4)], filter[0],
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
                                         filter[1] * op.getGroups(),
                                         window[0].input, window[1].input));
}

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Convolution.cpp.inc"

void pdop::detail::registerConvolutionOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Convolution.cpp.inc"
      >();
}
