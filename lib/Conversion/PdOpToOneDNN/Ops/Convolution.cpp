//===- Convolution.cpp - Convolutions to oneDNN ---------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Convolution.h"

#include "../Primitives.h"

using namespace mlir;
using namespace mlir::pdop;

/// Unlike a matrix product, a convolution cannot be cut into blocks for oneDNN.
/// Beyond this many terms, its drift could exceed 1e-4.
static bool hasVeryLongSums(LinearOpInterface convolution, ShapeTable &shapes) {
  constexpr int64_t kMostTerms = 4608;
  std::optional<ChannelAxes> axes = convolution.getOutputChannelAxes();
  Dims filter = shapes.getShape(convolution->getOperand(1));
  filter[axes ? axes->weights : 0] = 1;
  DimExpr terms = product(filter);
  // Generated code takes a dynamic filter only for a plain convolution.
  auto plain = dyn_cast<Conv2dOp>(*convolution);
  return terms.getRange().max > kMostTerms &&
         (terms.isConstant() || (plain && plain.getGroups() == 1));
}

/// The channels of a vector share their inputs, or else each reads its own.
/// oneDNN is as fast on wide groups, and half as fast on narrow ones.
template <typename Op>
static bool hasUnfavourableFilter(Op op, ShapeTable &shapes) {
  constexpr int64_t kFewestLanes = 4;
  constexpr int64_t kNarrowGroup = 32;
  if (op.getGroups() == 1)
    return false;
  Dims filter = shapes.getShape(op.getFilter());
  bool isPlainDepthwise = filter[0] == op.getGroups() && filter[1] == 1;
  int64_t outputs = filter[0].getOffset() / op.getGroups();
  bool hasNarrowGroups = std::is_same_v<Op, Conv2dOp> &&
                         product(filter).isConstant() &&
                         outputs % kFewestLanes == 0 && outputs <= kNarrowGroup;
  return !isPlainDepthwise && !hasNarrowGroups;
}

/// Without overlap, a transposed convolution is a matrix product per pixel.
static bool mayOverlap(const Window &window) {
  return llvm::any_of(window, [](const WindowAxis &axis) {
    return axis.getSpan().getRange().max > axis.stride;
  });
}

/// Generated kernels are specialised on their channel counts and cost nothing
/// for a new shape, so oneDNN is faster only for what they do not tile well.
template <typename OneDNNOp, typename Op>
static bool isConvolutionTaken(Op op, ShapeTable &shapes, bool isSelective) {
  if (!op.getType().getElementType().isF32() || hasVeryLongSums(op, shapes))
    return false;
  return !isSelective || hasUnfavourableFilter(op, shapes) ||
         (std::is_same_v<OneDNNOp, onednn::DeconvolutionOp> &&
          mayOverlap(op.getWindow(shapes)));
}

template <typename OneDNNOp, typename Op>
static void replaceConvolution(Op op, RewriterBase &rewriter,
                               LoweredShapes &shapes) {
  Window axes = op.getWindow(shapes.table);
  const WindowAxis &rows = axes[0];
  const WindowAxis &columns = axes[1];
  auto getTrailingPadding = [](const WindowAxis &axis) {
    if (std::is_same_v<OneDNNOp, onednn::DeconvolutionOp>)
      return axis.getOverhang();
    return axis.excess == 0 ? axis.after : max(axis.after, axis.getOverhang());
  };
  AxisMap toNHWC = getMapToNHWC(op.getDataFormat());
  PrimitiveBuilder primitive(op, toNHWC, rewriter, shapes);
  Value source = primitive.buildInput(op.getInput(), toNHWC);
  Value bias = primitive.buildBias();
  SmallVector<Value> padding =
      primitive.buildSizes({rows.before, getTrailingPadding(rows),
                            columns.before, getTrailingPadding(columns)});
  SmallVector<Value> operands = primitive.buildPostOpOperands();
  primitive.finish<OneDNNOp>(
      source, op.getFilter(), bias, padding, operands,
      primitive.buildDestination(),
      SmallVector<int64_t>{rows.stride, columns.stride},
      SmallVector<int64_t>{rows.dilation, columns.dilation}, op.getGroups(),
      primitive.getPostOps(), isStoredConstant(op.getFilter()));
}

template <typename OneDNNOp, typename... Ops>
static void addConvolutions(OneDNNConversion &conversion,
                            RewritePatternSet &patterns,
                            ConversionTarget &target) {
  (addPrimitive<Ops>(conversion, patterns, target,
                     isConvolutionTaken<OneDNNOp, Ops>,
                     replaceConvolution<OneDNNOp, Ops>),
   ...);
}

void pdop::populateConvolutionToOneDNNPatterns(OneDNNConversion &conversion,
                                               RewritePatternSet &patterns,
                                               ConversionTarget &target) {
  addConvolutions<onednn::ConvolutionOp, Conv2dOp, DepthwiseConv2dOp>(
      conversion, patterns, target);
  addConvolutions<onednn::DeconvolutionOp, Conv2dTransposeOp,
                  DepthwiseConv2dTransposeOp>(conversion, patterns, target);
}
