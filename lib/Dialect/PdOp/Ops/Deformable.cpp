//===- Deformable.cpp - Convolutions whose taps move ----------------------===//

#include "PdOp/Dialect/PdOp/Ops/Deformable.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Convolution.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"
#include "PdOp/Dialect/PdOp/Window.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Deformable.cpp.inc"

void pdop::detail::registerDeformableOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Deformable.cpp.inc"
      >();
}

/// Checks all but the filter. Returns the window, whose sizes are static.
template <typename Adaptor>
static FailureOr<Window> placeTaps(Adaptor op, Layout layout,
                                   ArrayRef<int64_t> sizes,
                                   ShapeContext &context) {
  WindowAttributes attributes{layout, PaddingAlgorithm::Explicit,
                              op.getStrides(), op.getPaddings(),
                              op.getDilations()};
  FailureOr<Dims> x = context.getShape(op.getX(), 4, "x");
  if (failed(context.getElementType(op.getOperands())) || failed(x) ||
      failed(attributes.verify(context, /*axes=*/2)))
    return failure();
  auto isModest = [](int64_t count) { return count > 0 && count < 1 << 15; };
  if (sizes.size() != 2 || !llvm::all_of(sizes, isModest) ||
      !isModest(op.getGroups()) || !isModest(op.getDeformableGroups()))
    return context.reject(
        "needs a static window and counts of groups, each from 1 up to 2^15");
  for (int64_t groups : {op.getGroups(), op.getDeformableGroups()})
    context.requireDivisible((*x)[getChannelAxis(layout, 4)], groups,
                             "needs its groups to divide the channels");
  Window window = attributes.resolve(*x, Dims(sizes.begin(), sizes.end()));
  requireWindowFits(context, window);

  auto requireForEachTap = [&](Value operand, int64_t fields, StringRef name) {
    Dims wanted =
        getImageShape(layout, x->front(),
                      op.getDeformableGroups() * sizes[0] * sizes[1] * fields,
                      window, &WindowAxis::output);
    for (auto [extent, needed] :
         llvm::zip(context.getShape(operand, 4, name).value_or(Dims()), wanted))
      context.requireEqual(extent, needed,
                           "needs '" + name + "' to match the taps");
  };
  requireForEachTap(op.getOffset(), 2, "offset");
  if (op.getMask())
    requireForEachTap(op.getMask(), 1, "mask");
  return window;
}

LogicalResult DeformableConvOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> filter = context.getShape(op.getFilter(), 4, "filter");
  if (failed(filter))
    return failure();
  auto sizes = cast<ShapedType>(op.getFilter().getType()).getShape();
  FailureOr<Window> window =
      placeTaps(op, Layout::NCHW, sizes.take_back(2), context);
  if (failed(window))
    return failure();
  Dims x = context.getShape(op.getX());
  context.requireEqual(x[1], (*filter)[1] * op.getGroups(),
                       "needs 'filter' to match the channels");
  context.requireDivisible(filter->front(), op.getGroups(),
                           "needs its groups to divide the channels");
  return context.addResult(getElementTypeOrSelf(op.getX()),
                           getImageShape(Layout::NCHW, x[0], filter->front(),
                                         *window, &WindowAxis::output));
}

SmallVector<Value> DeformableConvOp::decompose(Formula &formula) {
  auto toNhwc = [&](Value x) {
    return transpose(formula(x), getPermutationTo(Layout::NHWC));
  };
  Value x = toNhwc(getX());
  Value offset = toNhwc(getOffset());
  Value mask = getMask() ? Value(toNhwc(getMask())) : Value();
  SmallVector<int64_t> sizes(getFilter().getType().getShape().take_back(2));
  Tensor patches = formula.create<DeformablePatchesOp>(
      x, offset, sizes, mask, getStrides(), getPaddings(), getDilations(),
      getDeformableGroups(), getGroups());
  patches = formula.create<FlattenOp>(patches, /*start_axis=*/3);
  Tensor filter = unsqueeze(
      formula.create<FlattenOp>(toNhwc(getFilter()), /*start_axis=*/1), {2, 3});
  auto product = formula.getBuilder().create<Conv2dOp>(
      getLoc(), Value(patches), Value(filter), SmallVector<int64_t>{1, 1},
      SmallVector<int64_t>{0, 0}, PaddingAlgorithm::Explicit,
      SmallVector<int64_t>{1, 1}, getGroups(), Layout::NHWC);
  return {transpose(formula(product), getPermutationTo(Layout::NCHW))};
}

LogicalResult DeformablePatchesOp::inferShapes(Adaptor op,
                                               ShapeContext &context) {
  SmallVector<int64_t> sizes = op.getKernelSizes();
  FailureOr<Window> window = placeTaps(op, Layout::NHWC, sizes, context);
  if (failed(window))
    return failure();
  Dims x = context.getShape(op.getX());
  return context.addResult(getElementTypeOrSelf(op.getX()),
                           {x[0], (*window)[0].output, (*window)[1].output,
                            op.getGroups(), sizes[0] * sizes[1],
                            floorDiv(x[3], op.getGroups())});
}
