//===- Interpolation.cpp - Resizing ---------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Interpolation.h"

#include "PdOp/Dialect/PdOp/Constants.h"

using namespace mlir;
using namespace mlir::pdop;

/// `op` is an interpolation or its adaptor.
template <typename Op>
static Resizing describeResizing(Op op) {
  bool corners = op.getAlignCorners();
  Resizing resizing{op.getX(), op.getDataFormat(), corners,
                    !corners && op.getAlignMode() == 0};
  if (!op.getSizeTensor().empty())
    return resizing;
  if (Value tensor = op.getScaleTensor()) {
    if (std::optional<SmallVector<double>> constants =
            getConstantFloats(tensor))
      resizing.factors = *constants;
    else
      resizing.computedFactors = tensor;
  } else if (ArrayAttr list = op.getScaleAttr()) {
    for (FloatAttr factor : list.getAsRange<FloatAttr>())
      resizing.factors.push_back(factor.getValueAsDouble());
  }
  resizing.scalesSize = resizing.isScaled() && !op.getOutSize();
  return resizing;
}

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Interpolation.cpp.inc"

void pdop::detail::registerInterpolationOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Interpolation.cpp.inc"
      >();
}

std::optional<Layout> pdop::getSamplingLayout(Value images, Layout current) {
  constexpr int64_t kFewestLanes = 8;
  int64_t channels = cast<ShapedType>(images.getType())
                         .getDimSize(getChannelAxis(current, getRank(images)));
  if (ShapedType::isDynamic(channels) || channels < kFewestLanes)
    return std::nullopt;
  return Layout::NHWC;
}

static LogicalResult verifyScales(const Resizing &resizing, size_t count,
                                  ShapeContext &context) {
  size_t given = resizing.factors.size();
  if (resizing.computedFactors)
    given = product(context.getShape(resizing.computedFactors))
                .getConstant()
                .value_or(0);
  bool fits =
      (given == 1 || given == count) &&
      (!resizing.computedFactors || getRank(resizing.computedFactors) <= 1) &&
      llvm::all_of(resizing.factors, [](double factor) {
        return factor > 0 && factor < Resizing::kMaxFactor;
      });
  if (resizing.isScaled() && !fits)
    return context.reject(
        "needs one positive scale below 2^20, or one for each spatial axis");
  return success();
}

/// The sizes that operands or attributes spell out.
template <typename Adaptor>
static FailureOr<Dims> getListedSizes(Adaptor op, size_t count,
                                      ShapeContext &context) {
  SmallVector<Value> lists = op.getSizeTensor();
  if (lists.empty() && op.getOutSize())
    lists.push_back(op.getOutSize());
  if (lists.empty())
    return Dims(ArrayRef<DimExpr>({op.getOutD(), op.getOutH(), op.getOutW()})
                    .take_back(count));
  Dims sizes;
  for (Value list : lists) {
    FailureOr<Dims> items = context.getIntegers(list, "out_size");
    if (failed(items))
      return failure();
    sizes.append(*items);
  }
  if (sizes.size() != count)
    return context.reject("needs a size for each spatial axis");
  return sizes;
}

template <typename Adaptor>
static LogicalResult addResized(Adaptor op, int64_t rank,
                                ShapeContext &context) {
  FailureOr<Dims> shape = context.getShape(op.getX(), rank, "x");
  if (failed(shape))
    return failure();
  Resizing resizing = describeResizing(op);
  if (failed(verifyScales(resizing, rank - 2, context)))
    return failure();
  FailureOr<Dims> listed = getListedSizes(op, rank - 2, context);
  if (failed(listed))
    return failure();

  for (int64_t i = 0; i < rank - 2; ++i) {
    DimExpr &extent = (*shape)[getSpatialAxis(op.getDataFormat(), i)];
    context.requireAtLeast(extent, 1, "has an empty input");
    if (resizing.scalesSize && resizing.computedFactors) {
      extent = context.makeUnknownExtent();
      continue;
    }
    extent = resizing.scalesSize ? scale(extent, resizing.getFactor(i))
                                 : (*listed)[i];
    context.requireAtLeast(extent, 1, "has an empty output");
  }
  return context.addResult(getElementTypeOrSelf(op.getX()), *shape);
}

LogicalResult NearestInterpOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t rank = getRank(op.getX());
  if (rank != 4 && rank != 5)
    return context.reject("needs 'x' to have rank 4 or 5");
  return addResized(op, rank, context);
}

LogicalResult LinearInterpOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addResized(op, 3, context);
}

LogicalResult BilinearInterpOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addResized(op, 4, context);
}

LogicalResult TrilinearInterpOp::inferShapes(Adaptor op,
                                             ShapeContext &context) {
  return addResized(op, 5, context);
}

LogicalResult BicubicInterpOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addResized(op, 4, context);
}

/// A result that leaves the function must keep its layout. To transpose it
/// would take longer than to resize it in that layout, one axis at a time.
template <typename Op>
static std::optional<Layout> getResizingLayout(Op op) {
  if (llvm::any_of(op->getUsers(), [](Operation *user) {
        return user->hasTrait<OpTrait::ReturnLike>();
      }))
    return std::nullopt;
  return getSamplingLayout(op.getX(), op.getDataFormat());
}

std::optional<Layout> BilinearInterpOp::getPreferredLayout(LayoutPolicy) {
  return getResizingLayout(*this);
}

std::optional<Layout> BicubicInterpOp::getPreferredLayout(LayoutPolicy) {
  return getResizingLayout(*this);
}
