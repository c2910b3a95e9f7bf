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
// unfold, fold
//===----------------------------------------------------------------------===//

template <typename Op>
static WindowAttributes getPatchAttributes(Op op) {
  // Other windows list both ends of one axis first.
  SmallVector<int64_t> paddings = op.getPaddings();
  std::swap(paddings[1], paddings[2]);
  return {Layout::NCHW, PaddingAlgorithm::Explicit, op.getStrides(), paddings,
          op.getDilations()};
}

template <typename Op>
static Window getPatchWindow(Op op, ArrayRef<DimExpr> images) {
  SmallVector<int64_t> sizes = op.getKernelSizes();
  return getPatchAttributes(op).resolve(images,
                                        Dims(sizes.begin(), sizes.end()));
}

/// The shape of the patches of `images`.
template <typename Adaptor>
static FailureOr<Dims> getPatchShape(Adaptor op, ArrayRef<DimExpr> images,
                                     ShapeContext &context) {
  if (op.getKernelSizes().size() != 2 || op.getPaddings().size() != 4)
    return context.reject("needs two 'kernel_sizes' and four 'paddings'");
  if (!llvm::all_of(op.getKernelSizes(), llvm::isUInt<31>))
    return context.reject("needs 'kernel_sizes' from 1 up to 2^31");
  if (failed(getPatchAttributes(op).verify(context, /*axes=*/2)))
    return failure();
  Window window = getPatchWindow(op, images);
  requireWindowFits(context, window);
  Dims shape{images[0], images[1], 1};
  for (const WindowAxis &axis : window) {
    context.requireAtLeast(axis.input + axis.before + axis.after,
                           axis.getSpan(),
                           "has a window larger than its padded input");
    shape[1] *= axis.size;
    shape[2] *= axis.output;
  }
  return shape;
}

Window UnfoldOp::getWindow(ShapeTable &shapes) {
  return getPatchWindow(*this, shapes.getShape(getX()));
}

LogicalResult UnfoldOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> images = context.getShape(op.getX(), 4, "x");
  if (failed(images))
    return failure();
  FailureOr<Dims> shape = getPatchShape(op, *images, context);
  if (failed(shape))
    return failure();
  return context.addResult(getElementTypeOrSelf(op.getX()), *shape);
}

Window FoldOp::getWindow(ShapeTable &shapes) {
  return getPatchWindow(*this, shapes.getShape(getOut()));
}

LogicalResult FoldOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> patches = context.getShape(op.getX(), 3, "x");
  if (failed(patches))
    return failure();
  SmallVector<int64_t> sizes = op.getOutputSizes();
  if (sizes.size() != 2 || !llvm::all_of(sizes, llvm::isUInt<31>))
    return context.reject("needs two 'output_sizes' from 0 up to 2^31");
  Dims images{patches->front(), 1, sizes[0], sizes[1]};
  FailureOr<Dims> ofOneChannel = getPatchShape(op, images, context);
  if (failed(ofOneChannel) || context.hasFailed())
    return failure();
  constexpr const char *kProblem = "has patches that do not match its window";
  context.requireDivisible((*patches)[1], (*ofOneChannel)[1], kProblem);
  context.requireEqual(patches->back(), ofOneChannel->back(), kProblem);
  images[1] = floorDiv((*patches)[1], (*ofOneChannel)[1]);
  return context.addResult(getElementTypeOrSelf(op.getX()), images);
}
