//===- Pooling.cpp - Pooling ----------------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Pooling.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Pooling.cpp.inc"

void pdop::detail::registerPoolingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Pooling.cpp.inc"
      >();
}

static WindowAttributes getPoolingAttributes(Pool2dOp::Adaptor op) {
  return {op.getDataFormat(), op.getPaddingAlgorithm(), op.getStrides(),
          op.getPaddings(), /*dilations=*/{1, 1}};
}

static std::optional<Window> getPoolingWindow(Pool2dOp::Adaptor op,
                                              ShapeTable &shapes) {
  Dims input = shapes.getShape(op.getX());
  Dims sizes = shapes.getContents(op.getKernelSize()).value_or(Dims());
  if (!op.getGlobalPooling() && !op.getAdaptive())
    return getPoolingAttributes(op).resolve(input, sizes, op.getCeilMode());

  Window window;
  for (int64_t i = 0; i < 2; ++i) {
    WindowAxis &axis = window[i];
    axis.input = input[getSpatialAxis(op.getDataFormat(), i)];
    axis.output = op.getGlobalPooling() ? 1 : sizes[i];
    axis.size = floorDiv(axis.input, axis.output);
    if (axis.output == 1)
      continue;
    if (!axis.size.isConstant() || axis.size * axis.output != axis.input)
      return std::nullopt;
    axis.stride = axis.size.getOffset();
  }
  return window;
}

std::optional<Window> Pool2dOp::getWindow(ShapeTable &shapes) {
  return getPoolingWindow(*this, shapes);
}

LogicalResult Pool2dOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> input = context.getShape(op.getX(), 4, "x");
  FailureOr<SmallVector<int64_t>> sizes =
      context.getConstants(op.getKernelSize(), "kernel_size");
  if (failed(input) || failed(sizes) ||
      failed(getPoolingAttributes(op).verify(context)))
    return failure();
  if (sizes->size() != 2 ||
      (!op.getGlobalPooling() && *llvm::min_element(*sizes) < 1))
    return context.reject("needs two positive items in 'kernel_size'");

  Layout layout = op.getDataFormat();
  Window bins;
  for (int64_t i = 0; i < 2; ++i) {
    bins[i].input = (*input)[getSpatialAxis(layout, i)];
    bins[i].size = 1;
    bins[i].output = (*sizes)[i];
  }
  Window window = getPoolingWindow(op, context.getTable()).value_or(bins);
  requireWindowFits(context, window);
  return context.addResult(getElementTypeOrSelf(op.getX()),
                           getImageShape(layout, (*input)[0],
                                         (*input)[getChannelAxis(layout, 4)],
                                         window[0].output, window[1].output));
}

/// With the channels innermost, every window position is a whole vector.
std::optional<Layout> Pool2dOp::getPreferredLayout() { return Layout::NHWC; }
