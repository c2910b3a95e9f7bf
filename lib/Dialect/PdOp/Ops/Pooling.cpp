//===- Pooling.cpp - Pooling ----------------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Pooling.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "mlir/IR/PatternMatch.h"

#include <limits>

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

//===----------------------------------------------------------------------===//
// What every pooling op shares
//===----------------------------------------------------------------------===//

namespace {

/// Which inputs each output of a pooling op covers.
struct PoolingGeometry {
  std::optional<Window> getWindow(ShapeTable &shapes) const;
  /// Checks everything, and returns the result's shape.
  FailureOr<Dims> inferShape(int64_t rank, ShapeContext &context) const;

  Value x;
  WindowAttributes attributes;
  SmallVector<int64_t> sizes;
  bool isGlobal;
  bool isAdaptive;
  bool ceilMode;
};

} // namespace

std::optional<Window> PoolingGeometry::getWindow(ShapeTable &shapes) const {
  Dims input = shapes.getShape(x);
  if (!isGlobal && !isAdaptive)
    return attributes.resolve(input, Dims(sizes.begin(), sizes.end()),
                              ceilMode);

  Window window(sizes.size());
  for (auto [i, axis] : llvm::enumerate(window)) {
    axis.input = input[getSpatialAxis(attributes.layout, 0) + i];
    axis.output = isGlobal ? 1 : sizes[i];
    axis.size = floorDiv(axis.input, axis.output);
    if (axis.output == 1)
      continue;
    if (!axis.size.isConstant() || axis.size * axis.output != axis.input)
      return std::nullopt;
    axis.stride = axis.size.getOffset();
  }
  return window;
}

FailureOr<Dims> PoolingGeometry::inferShape(int64_t rank,
                                            ShapeContext &context) const {
  size_t axes = rank - 2;
  FailureOr<Dims> input = context.getShape(x, rank, "x");
  if (failed(input) || failed(attributes.verify(context, axes)))
    return failure();
  if (sizes.size() != axes || (!isGlobal && *llvm::min_element(sizes) < 1))
    return context.reject("needs " + spellAxisCount(axes) +
                          " positive items in 'kernel_size'");

  Layout layout = attributes.layout;
  Window bins(axes);
  for (auto [i, bin] : llvm::enumerate(bins)) {
    bin.input = (*input)[getSpatialAxis(layout, 0) + i];
    bin.size = 1;
    bin.output = sizes[i];
  }
  Window window = getWindow(context.getTable()).value_or(bins);
  requireWindowFits(context, window);
  return getImageShape(layout, input->front(),
                       (*input)[getChannelAxis(layout, rank)], window,
                       &WindowAxis::output);
}

/// Takes an op or its adaptor.
template <typename Op>
static PoolingGeometry getGeometry(Op op, int64_t rank,
                                   SmallVector<int64_t> sizes, Layout layout,
                                   PaddingAlgorithm algorithm) {
  return {op.getX(),
          {layout, algorithm, op.getStrides(), op.getPaddings(),
           /*dilations=*/SmallVector<int64_t>(rank - 2, 1)},
          std::move(sizes),
          op.getGlobalPooling(),
          op.getAdaptive(),
          op.getCeilMode()};
}

/// For an op with a `data_format` and a `padding_algorithm`.
template <typename Op>
static PoolingGeometry getGeometry(Op op, int64_t rank,
                                   SmallVector<int64_t> sizes) {
  return getGeometry(op, rank, std::move(sizes), op.getDataFormat(),
                     op.getPaddingAlgorithm());
}

template <typename Op>
static LogicalResult inferPooling(Op op, int64_t rank,
                                  SmallVector<int64_t> sizes,
                                  ShapeContext &context) {
  FailureOr<Dims> shape =
      getGeometry(op, rank, std::move(sizes)).inferShape(rank, context);
  if (failed(shape))
    return failure();
  return context.addResult(getElementTypeOrSelf(op.getX()), *shape);
}

//===----------------------------------------------------------------------===//
// pool2d, pool3d and lp_pool2d
//===----------------------------------------------------------------------===//

std::optional<Window> Pool2dOp::getWindow(ShapeTable &shapes) {
  return getGeometry(*this, kRank, getConstantIntegers(getKernelSize()))
      .getWindow(shapes);
}

LogicalResult Pool2dOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<SmallVector<int64_t>> sizes =
      context.getConstants(op.getKernelSize(), "kernel_size");
  if (failed(sizes))
    return failure();
  return inferPooling(op, kRank, *sizes, context);
}

std::optional<Window> Pool3dOp::getWindow(ShapeTable &shapes) {
  return getGeometry(*this, kRank, getKernelSize()).getWindow(shapes);
}

LogicalResult Pool3dOp::inferShapes(Adaptor op, ShapeContext &context) {
  return inferPooling(op, kRank, op.getKernelSize(), context);
}

std::optional<Window> LpPool2dOp::getWindow(ShapeTable &shapes) {
  return getGeometry(*this, kRank, getKernelSize()).getWindow(shapes);
}

LogicalResult LpPool2dOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (op.getNormType() == 0)
    return context.reject("needs a 'norm_type' other than 0");
  return inferPooling(op, kRank, op.getKernelSize(), context);
}

//===----------------------------------------------------------------------===//
// max_pool2d_with_index and max_pool3d_with_index
//===----------------------------------------------------------------------===//

template <typename Op>
static PoolingGeometry getIndexedGeometry(Op op, int64_t rank) {
  return getGeometry(op, rank, op.getKernelSize(), Layout::NCHW,
                     PaddingAlgorithm::Explicit);
}

template <typename Op>
static LogicalResult inferIndexedPooling(Op op, int64_t rank,
                                         ShapeContext &context) {
  FailureOr<Dims> shape =
      getIndexedGeometry(op, rank).inferShape(rank, context);
  if (failed(shape))
    return failure();
  (void)context.addResult(getElementTypeOrSelf(op.getX()), *shape);
  return context.addResult(IntegerType::get(op.getX().getContext(), 32),
                           *shape);
}

std::optional<Window> MaxPool2dWithIndexOp::getWindow(ShapeTable &shapes) {
  return getIndexedGeometry(*this, kRank).getWindow(shapes);
}

LogicalResult MaxPool2dWithIndexOp::inferShapes(Adaptor op,
                                                ShapeContext &context) {
  return inferIndexedPooling(op, kRank, context);
}

LogicalResult MaxPool2dWithIndexOp::canonicalize(MaxPool2dWithIndexOp op,
                                                 PatternRewriter &rewriter) {
  if (!op.getMask().use_empty())
    return failure();
  Formula formula(rewriter, op.getLoc());
  // Unlike this op, `pool2d` does not skip every NaN.
  Tensor numbers =
      fmax(formula(op.getX()), std::numeric_limits<float>::lowest());
  Value pooled = formula.create<Pool2dOp>(
      op.getOut().getType(), numbers, formula.integers(op.getKernelSize()),
      op.getStrides(), op.getPaddings(), op.getCeilMode(), /*exclusive=*/true,
      Layout::NCHW, PoolingType::Max, op.getGlobalPooling(), op.getAdaptive());
  rewriter.replaceAllUsesWith(op.getOut(), pooled);
  rewriter.eraseOp(op);
  return success();
}

std::optional<Window> MaxPool3dWithIndexOp::getWindow(ShapeTable &shapes) {
  return getIndexedGeometry(*this, kRank).getWindow(shapes);
}

LogicalResult MaxPool3dWithIndexOp::inferShapes(Adaptor op,
                                                ShapeContext &context) {
  return inferIndexedPooling(op, kRank, context);
}
