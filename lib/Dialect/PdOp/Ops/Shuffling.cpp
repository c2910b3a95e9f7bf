//===- Shuffling.cpp - Between pixels and channels ------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Shuffling.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Shuffling.cpp.inc"

void pdop::detail::registerShufflingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Shuffling.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// pixel_shuffle, pixel_unshuffle, channel_shuffle
//===----------------------------------------------------------------------===//

/// The shape of `x`, if the attribute `name` has a factor that is safe to
/// square.
static FailureOr<Dims> getShuffledImages(ShapeContext &context, Value x,
                                         int64_t factor, StringRef name) {
  if (factor < 1 || !llvm::isInt<32>(factor))
    return context.reject("needs '" + name + "' from 1 up to 2^31");
  return context.getShape(x, 4, "x");
}

LogicalResult PixelShuffleOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t factor = op.getUpscaleFactor();
  FailureOr<Dims> shape =
      getShuffledImages(context, op.getX(), factor, "upscale_factor");
  if (failed(shape))
    return failure();
  DimExpr &channels = (*shape)[getChannelAxis(op.getDataFormat(), 4)];
  context.requireDivisible(
      channels, factor * factor,
      "needs the square of its factor to divide the channels");
  channels = floorDiv(channels, factor * factor);
  for (int64_t i : {0, 1})
    (*shape)[getSpatialAxis(op.getDataFormat(), i)] *= factor;
  return context.addResult(getElementTypeOrSelf(op.getX()), *shape);
}

LogicalResult PixelUnshuffleOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t factor = op.getDownscaleFactor();
  FailureOr<Dims> shape =
      getShuffledImages(context, op.getX(), factor, "downscale_factor");
  if (failed(shape))
    return failure();
  (*shape)[getChannelAxis(op.getDataFormat(), 4)] *= factor * factor;
  for (int64_t i : {0, 1}) {
    DimExpr &extent = (*shape)[getSpatialAxis(op.getDataFormat(), i)];
    context.requireDivisible(extent, factor,
                             "needs its factor to divide the height and width");
    extent = floorDiv(extent, factor);
  }
  return context.addResult(getElementTypeOrSelf(op.getX()), *shape);
}

LogicalResult ChannelShuffleOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape =
      getShuffledImages(context, op.getX(), op.getGroups(), "groups");
  if (failed(shape))
    return failure();
  context.requireDivisible((*shape)[getChannelAxis(op.getDataFormat(), 4)],
                           op.getGroups(),
                           "needs 'groups' to divide the channels");
  return context.addResultLike(op.getX());
}

//===----------------------------------------------------------------------===//
// unfold
//===----------------------------------------------------------------------===//

static WindowAttributes getUnfoldAttributes(UnfoldOp::Adaptor op) {
  // Other windows list both ends of one axis first.
  SmallVector<int64_t> paddings = op.getPaddings();
  std::swap(paddings[1], paddings[2]);
  return {Layout::NCHW, PaddingAlgorithm::Explicit, op.getStrides(), paddings,
          op.getDilations()};
}

static Window getUnfoldWindow(UnfoldOp::Adaptor op, ShapeTable &shapes) {
  SmallVector<int64_t> sizes = op.getKernelSizes();
  return getUnfoldAttributes(op).resolve(shapes.getShape(op.getX()),
                                         Dims(sizes.begin(), sizes.end()));
}

Window UnfoldOp::getWindow(ShapeTable &shapes) {
  return getUnfoldWindow(*this, shapes);
}

LogicalResult UnfoldOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> input = context.getShape(op.getX(), 4, "x");
  if (failed(input))
    return failure();
  if (op.getKernelSizes().size() != 2 || op.getPaddings().size() != 4)
    return context.reject("needs two 'kernel_sizes' and four 'paddings'");
  if (!llvm::all_of(op.getKernelSizes(), llvm::isUInt<31>))
    return context.reject("needs 'kernel_sizes' from 1 up to 2^31");
  if (failed(getUnfoldAttributes(op).verify(context, /*axes=*/2)))
    return failure();
  Window window = getUnfoldWindow(op, context.getTable());
  requireWindowFits(context, window);
  Dims shape{(*input)[0], (*input)[1], 1};
  for (const WindowAxis &axis : window) {
    context.requireAtLeast(axis.input + axis.before + axis.after,
                           axis.getSpan(),
                           "has a window larger than its padded input");
    shape[1] *= axis.size;
    shape[2] *= axis.output;
  }
  return context.addResult(getElementTypeOrSelf(op.getX()), shape);
}
