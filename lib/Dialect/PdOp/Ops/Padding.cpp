//===- Padding.cpp - Ops that add borders ---------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Padding.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"
#include "PdOp/Dims/SizeLimits.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Padding.cpp.inc"

void pdop::detail::registerPaddingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Padding.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// pad
//===----------------------------------------------------------------------===//

static Margins getListedMargins(ArrayRef<int64_t> paddings) {
  Margins margins;
  for (size_t i = 0; i < paddings.size(); i += 2)
    margins.push_back({paddings[i], paddings[i + 1]});
  return margins;
}

Margins PadOp::getMargins() { return getListedMargins(getPaddings()); }

LogicalResult PadOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims shape = context.getShape(op.getX());
  SmallVector<int64_t> paddings = op.getPaddings();
  if (paddings.size() != 2 * shape.size())
    return context.reject("needs two 'paddings' for each dimension");
  if (!llvm::all_of(paddings, llvm::isUInt<31>))
    return context.reject("needs 'paddings' from 0 up to 2^31");
  context.requireEqual(product(context.getShape(op.getPadValue())), 1,
                       "needs one element in 'pad_value'");
  for (auto [extent, margin] :
       llvm::zip_equal(shape, getListedMargins(paddings)))
    extent += margin.before + margin.after;
  return context.addResult(getElementTypeOrSelf(op.getX()), shape);
}

void PadOp::changeLayout(OpBuilder &, Layout target) {
  SmallVector<int64_t> paddings = getPaddings();
  SmallVector<int64_t> permuted;
  for (int64_t axis : getPermutationTo(target))
    permuted.append({paddings[2 * axis], paddings[2 * axis + 1]});
  setPaddings(permuted);
}

//===----------------------------------------------------------------------===//
// pad3d
//===----------------------------------------------------------------------===//

static Layout getVolumeLayout(StringRef format) {
  return format == "NCDHW" ? Layout::NCHW : Layout::NHWC;
}

static Margins getSpatialMargins(Pad3dOp::Adaptor op, ShapeTable &shapes) {
  Dims paddings = shapes.getContents(op.getPaddings()).value_or(Dims());
  int64_t count = getRank(op.getX()) - 2;
  Layout layout = getVolumeLayout(op.getDataFormat());
  Margins margins(count + 2);
  for (int64_t i = 0; i < count; ++i)
    margins[getSpatialAxis(layout, count - 1 - i)] = {paddings[2 * i],
                                                      paddings[2 * i + 1]};
  return margins;
}

Margins Pad3dOp::getMargins(ShapeTable &shapes) {
  return getSpatialMargins(*this, shapes);
}

LogicalResult Pad3dOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims shape = context.getShape(op.getX());
  if (shape.size() != 4 && shape.size() != 5)
    return context.reject("needs 'x' to have rank 4 or 5");
  FailureOr<Dims> paddings = context.getIntegers(op.getPaddings(), "paddings");
  if (failed(paddings))
    return failure();
  if (paddings->size() != 6)
    return context.reject("needs six 'paddings'");
  for (const DimExpr &amount : *paddings)
    requireAddable(context, amount, "paddings");
  if (shape.size() == 4)
    for (const DimExpr &amount : ArrayRef(*paddings).take_back(2))
      context.requireEqual(amount, 0, "cannot pad the depth of an image");

  for (auto [extent, margin] :
       llvm::zip_equal(shape, getSpatialMargins(op, context.getTable()))) {
    if (margin.isEmpty())
      continue;
    if (op.getMode() != "constant")
      context.requireAtLeast(extent, 1, "has an empty input");
    if (op.getMode() == "reflect")
      context.requireAtLeast(extent, max(margin.before, margin.after) + 1,
                             "needs 'paddings' below the extent to reflect");
    extent += margin.before + margin.after;
    context.requireAtLeast(extent, 0, "crops more than there is");
  }
  return context.addResult(getElementTypeOrSelf(op.getX()), shape);
}

/// Whether `paddings` ends in two zeros. Paddle appends them to a computed
/// list.
static bool leavesDepthAlone(Value paddings) {
  if (auto joined = paddings.getDefiningOp<ConcatOp>())
    paddings = joined.getX().back();
  SmallVector<int64_t> amounts = getConstantIntegers(paddings);
  return amounts.size() >= 2 && amounts.end()[-2] == 0 && amounts.back() == 0;
}

LogicalResult Pad3dOp::canonicalize(Pad3dOp op, PatternRewriter &rewriter) {
  auto volume = op.getX().getDefiningOp<UnsqueezeOp>();
  auto image =
      op->hasOneUse() ? dyn_cast<SqueezeOp>(*op->user_begin()) : nullptr;
  SmallVector<int64_t> depth{
      getSpatialAxis(getVolumeLayout(op.getDataFormat()), 0)};
  if (!volume || !image || getRank(op.getX()) != 5 || getRank(image) != 4 ||
      getConstantIntegers(volume.getAxis()) != depth ||
      getConstantIntegers(image.getAxis()) != depth ||
      !leavesDepthAlone(op.getPaddings()))
    return failure();
  rewriter.replaceOp(image, rewriter.create<Pad3dOp>(
                                op.getLoc(), image.getType(), volume.getX(),
                                op.getPaddings(), op.getModeAttr(),
                                op.getPadValueAttr(), op.getDataFormatAttr()));
  rewriter.eraseOp(op);
  return success();
}

std::optional<Layout> Pad3dOp::getCurrentLayout() {
  return getVolumeLayout(getDataFormat());
}

void Pad3dOp::changeLayout(OpBuilder &, Layout target) {
  setDataFormat(target == Layout::NCHW ? "NCDHW" : "NDHWC");
}
