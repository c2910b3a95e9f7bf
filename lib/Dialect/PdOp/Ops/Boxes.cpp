//===- Boxes.cpp - Making, decoding and sampling boxes --------------------===//

#include "PdOp/Dialect/PdOp/Ops/Boxes.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Grid.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Boxes.cpp.inc"

void pdop::detail::registerBoxesOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Boxes.cpp.inc"
      >();
}

static SmallVector<double> readReals(ArrayAttr list) {
  return llvm::map_to_vector(list, [](Attribute item) {
    return cast<FloatAttr>(item).getValueAsDouble();
  });
}

/// A constant with the element type of `like`. Without a shape, a vector.
static Tensor buildReals(Tensor like, ArrayRef<double> values,
                         ArrayRef<int64_t> shape = {}) {
  Formula &formula = like.getFormula();
  auto size = static_cast<int64_t>(values.size());
  auto type = RankedTensorType::get(shape.empty() ? ArrayRef(size) : shape,
                                    formula.getBuilder().getF64Type());
  ElementsAttr value = DenseElementsAttr::get(type, values);
  return formula(
             formula.getBuilder().create<ConstantOp>(formula.getLoc(), value))
      .to(like.getElementType());
}

static Tensor takeRange(Tensor x, int64_t axis, int64_t begin, int64_t end) {
  Formula &formula = x.getFormula();
  return slice(x, axis, formula.integers(begin), formula.integers(end));
}

/// The fields from `begin` up to `end` of the last axis.
static Tensor takeFields(Tensor x, int64_t begin, int64_t end) {
  return takeRange(x, x.getRank() - 1, begin, end);
}

/// The width and height of an NCHW tensor, in the element type of `like`.
static Tensor getWidthAndHeight(Tensor image, Tensor like) {
  return concat({image.extent(3), image.extent(2)}, 0)
      .to(like.getElementType());
}

/// The column and row of each cell of an NCHW tensor: [height, width, 2].
static Tensor getCells(Tensor x) {
  Tensor columns = arange(x.extent(3)).to(x.getElementType());
  Tensor rows = arange(x.extent(2)).to(x.getElementType());
  Tensor across = unsqueeze(columns, 1) * buildReals(x, {1, 0});
  return across + unsqueeze(rows, {1, 2}) * buildReals(x, {0, 1});
}

//===----------------------------------------------------------------------===//
// yolo_box
//===----------------------------------------------------------------------===//

/// The centre, the size and the confidence, which come before the classes.
constexpr int64_t kYoloFields = 5;

LogicalResult YoloBoxOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> x = context.getShape(op.getX(), 4, "x");
  FailureOr<Dims> sizes = context.getShape(op.getImgSize(), 2, "img_size");
  if (failed(x) || failed(sizes))
    return failure();
  auto anchors = static_cast<int64_t>(op.getAnchors().size() / 2);
  if (anchors == 0 || op.getAnchors().size() % 2 != 0)
    return context.reject("needs 'anchors' to hold widths and heights");
  if (op.getClassNum() < 1 || op.getClassNum() > INT32_MAX)
    return context.reject("has a 'class_num' that is out of range");
  context.requireEqual(
      (*x)[1],
      anchors * (kYoloFields + op.getClassNum() + (op.getIouAware() ? 1 : 0)),
      "has channels that do not match its anchors and classes");
  constexpr const char *kProblem = "needs a height and a width for each image";
  context.requireEqual((*sizes)[0], (*x)[0], kProblem);
  context.requireEqual((*sizes)[1], 2, kProblem);

  Type type = getElementTypeOrSelf(op.getX());
  DimExpr boxes = (*x)[2] * (*x)[3] * anchors;
  (void)context.addResult(type, {(*x)[0], boxes, DimExpr(4)});
  return context.addResult(type, {(*x)[0], boxes, DimExpr(op.getClassNum())});
}

SmallVector<Value> YoloBoxOp::decompose(Formula &formula) {
  Tensor x = formula(getX()).widened();
  SmallVector<double> anchorSizes = llvm::map_to_vector(
      getAnchors(), [](int64_t size) { return static_cast<double>(size); });
  auto anchors = static_cast<int64_t>(anchorSizes.size() / 2);
  int64_t count = kYoloFields + getClassNum();
  // From channels to [images, anchors, height, width, fields].
  auto unpack = [&](int64_t first, int64_t fields) {
    Tensor channels = takeRange(x, 1, first, first + anchors * fields);
    return transpose(
        reshape(channels, {x.extent(0), formula.integers({anchors, fields}),
                           x.extent(2), x.extent(3)}),
        {0, 1, 3, 4, 2});
  };
  auto logistic = [](Tensor logits) { return 1 / (1 + exp(-logits)); };

  Tensor fields = unpack(getIouAware() ? anchors : 0, count);
  Tensor confidence = logistic(takeFields(fields, 4, kYoloFields));
  if (getIouAware())
    confidence = pow(confidence, 1 - getIouAwareFactor()) *
                 pow(logistic(unpack(0, 1)), getIouAwareFactor());

  Tensor sizes = formula(getImgSize()).to(x.getElementType());
  Tensor image = unsqueeze(
      concat({takeFields(sizes, 1, 2), takeFields(sizes, 0, 1)}, 1), {1, 2, 3});
  Tensor cell = image / getWidthAndHeight(x, x);
  Tensor shift =
      (logistic(takeFields(fields, 0, 2)) - 0.5) * getScaleXY() + 0.5;
  Tensor centre = (getCells(x) + shift) * cell;
  Tensor half = exp(takeFields(fields, 2, 4)) *
                buildReals(x, anchorSizes, {anchors, 1, 1, 2}) * cell /
                (2 * static_cast<double>(getDownsampleRatio()));
  Tensor low = centre - half;
  Tensor high = centre + half;
  if (getClipBbox()) {
    low = fmax(low, 0);
    high = where(high < image - 1, high, image - 1);
  }

  auto finish = [&](Tensor result) -> Value {
    result = where(confidence < getConfThresh(), 0, result);
    return formula.create<FlattenOp>(result, /*start_axis=*/1, /*stop_axis=*/3)
        .to(getElementTypeOrSelf(getX()));
  };
  Value boxes = finish(concat({low, high}, 4));
  return {boxes, finish(confidence *
                        logistic(takeFields(fields, kYoloFields, count)))};
}

//===----------------------------------------------------------------------===//
// prior_box
//===----------------------------------------------------------------------===//

/// The four coordinates of each prior, from its centre and in pixels.
template <typename Op>
static SmallVector<double> getPriorCorners(Op op) {
  SmallVector<double> ratios{1};
  for (double ratio : readReals(op.getAspectRatios())) {
    if (llvm::any_of(
            ratios, [&](double seen) { return std::abs(ratio - seen) < 1e-6; }))
      continue;
    ratios.push_back(ratio);
    if (op.getFlip())
      ratios.push_back(1 / ratio);
  }

  SmallVector<double> corners;
  auto add = [&](double size, double ratio) {
    double x = size * std::sqrt(ratio) / 2;
    double y = size / std::sqrt(ratio) / 2;
    corners.append({-x, -y, x, y});
  };
  SmallVector<double> minSizes = readReals(op.getMinSizes());
  SmallVector<double> maxSizes = readReals(op.getMaxSizes());
  size_t beforeLarge = op.getMinMaxAspectRatiosOrder() ? 0 : ratios.size() - 1;
  for (size_t i = 0; i < minSizes.size(); ++i) {
    for (size_t j = 0; j < ratios.size(); ++j) {
      add(minSizes[i], ratios[j]);
      if (j == beforeLarge && !maxSizes.empty())
        add(std::sqrt(minSizes[i] * maxSizes[i]), 1);
    }
  }
  return corners;
}

LogicalResult PriorBoxOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> input = context.getShape(op.getInput(), 4, "input");
  if (failed(input) || failed(context.getShape(op.getImage(), 4, "image")))
    return failure();
  if (op.getMinSizes().empty() ||
      (!op.getMaxSizes().empty() &&
       op.getMaxSizes().size() != op.getMinSizes().size()))
    return context.reject("needs 'min_sizes', and no 'max_sizes' or as many");
  if (op.getVariances().size() != 4)
    return context.reject("needs 4 variances");
  Dims shape{(*input)[2], (*input)[3],
             DimExpr(static_cast<int64_t>(getPriorCorners(op).size() / 4)),
             DimExpr(4)};
  (void)context.addResult(getElementTypeOrSelf(op.getInput()), shape);
  return context.addResult(getElementTypeOrSelf(op.getInput()), shape);
}

SmallVector<Value> PriorBoxOp::decompose(Formula &formula) {
  Tensor input = formula(getInput()).widened();
  Tensor image = getWidthAndHeight(formula(getImage()), input);
  Tensor step = getStepW() == 0 || getStepH() == 0
                    ? image / getWidthAndHeight(input, input)
                    : buildReals(input, {getStepW(), getStepH()});
  Tensor centres = unsqueeze((getCells(input) + getOffset()) * step, 2);
  SmallVector<double> corners = getPriorCorners(*this);
  auto priors = static_cast<int64_t>(corners.size() / 4);
  Tensor boxes =
      concat({centres, centres}, 3) + buildReals(input, corners, {priors, 4});
  boxes = boxes / concat({image, image}, 0);
  if (getClip())
    boxes = minimum(maximum(boxes, 0), 1);
  boxes = boxes.to(getElementTypeOrSelf(getInput()));
  return {boxes, expand(buildReals(boxes, readReals(getVariances())),
                        concat(boxes.extents(), 0))};
}

//===----------------------------------------------------------------------===//
// box_coder
//===----------------------------------------------------------------------===//

template <typename Op>
static bool isEncoding(Op op) {
  return op.getCodeType() == "encode_center_size";
}

LogicalResult BoxCoderOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(op.getOperands());
  FailureOr<Dims> priors = context.getShape(op.getPriorBox(), 2, "prior_box");
  FailureOr<Dims> shape =
      context.getShape(op.getTargetBox(), isEncoding(op) ? 2 : 3, "target_box");
  if (failed(type) || failed(priors) || failed(shape))
    return failure();
  if (op.getAxis() != 0 && op.getAxis() != 1)
    return context.reject("needs 'axis' to be 0 or 1");
  if (!op.getVariance().empty() &&
      (op.getVariance().size() != 4 || op.getPriorBoxVar()))
    return context.reject("needs 4 variances, or 'prior_box_var', or neither");
  if (op.getPriorBoxVar())
    context.requireSameShape(op.getPriorBox(), op.getPriorBoxVar(),
                             "'prior_box' and 'prior_box_var'");
  context.requireEqual(priors->back(), 4, "needs 4 coordinates for each box");
  context.requireEqual(shape->back(), 4, "needs 4 coordinates for each box");
  if (isEncoding(op))
    shape->insert(shape->begin() + 1, priors->front());
  else
    context.requireEqual((*shape)[1 - op.getAxis()], priors->front(),
                         "needs a prior for each box");
  return context.addResult(*type, *shape);
}

SmallVector<Value> BoxCoderOp::decompose(Formula &formula) {
  auto readPerPrior = [&](Value rows) {
    Tensor tensor = formula(rows).widened();
    return !isEncoding(*this) && getAxis() == 1 ? unsqueeze(tensor, 1) : tensor;
  };
  double margin = getBoxNormalized() ? 0 : 1;
  auto getSize = [&](Tensor boxes) {
    Tensor low = takeFields(boxes, 0, 2);
    return takeFields(boxes, 2, 4) - low + margin;
  };
  Tensor priors = readPerPrior(getPriorBox());
  Tensor priorSize = getSize(priors);
  Tensor priorCentre = takeFields(priors, 0, 2) + priorSize / 2;
  Tensor unit = priors.scalar(1);
  if (getPriorBoxVar())
    unit = readPerPrior(getPriorBoxVar());
  else if (!getVariance().empty())
    unit = buildReals(priors, readReals(getVariance()));

  Type type = getType().getElementType();
  Tensor target = formula(getTargetBox()).widened();
  if (isEncoding(*this)) {
    target = unsqueeze(target, 1);
    Tensor centre = (takeFields(target, 0, 2) + takeFields(target, 2, 4)) / 2;
    Tensor offsets = concat({(centre - priorCentre) / priorSize,
                             log(abs(getSize(target) / priorSize))},
                            2);
    return {(offsets / unit).to(type)};
  }
  target = target * unit;
  Tensor centre = takeFields(target, 0, 2) * priorSize + priorCentre;
  Tensor half = exp(takeFields(target, 2, 4)) * priorSize / 2;
  return {concat({centre - half, centre + half - margin}, 2).to(type)};
}

//===----------------------------------------------------------------------===//
// roi_align, roi_pool, psroi_pool
//===----------------------------------------------------------------------===//

/// Adds a result that has the channels of `x`, unless `channels` are given.
template <typename Adaptor>
static LogicalResult addPooledRois(Adaptor op, ShapeContext &context,
                                   std::optional<int64_t> channels = {}) {
  FailureOr<Type> type = context.getElementType({op.getX(), op.getBoxes()});
  FailureOr<Dims> x = context.getShape(op.getX(), 4, "x");
  FailureOr<Dims> boxes = context.getShape(op.getBoxes(), 2, "boxes");
  FailureOr<Dims> counts = context.getShape(op.getBoxesNum(), 1, "boxes_num");
  if (failed(type) || failed(x) || failed(boxes) || failed(counts))
    return failure();
  if (op.getPooledHeight() < 1 || op.getPooledWidth() < 1)
    return context.reject("needs a positive height and width");
  if (channels)
    context.requireEqual((*x)[1],
                         DimExpr(*channels) * op.getPooledHeight() *
                             op.getPooledWidth(),
                         "needs a channel for each bin of each output channel");
  context.requireEqual(boxes->back(), 4, "needs 4 coordinates for each box");
  context.requireEqual(counts->front(), x->front(),
                       "needs a count for each image");
  for (int64_t axis : {2, 3})
    context.requireAtLeast((*x)[axis], 1, "has no pixel to sample");
  return context.addResult(
      *type, {boxes->front(), channels ? *channels : (*x)[1],
              DimExpr(op.getPooledHeight()), DimExpr(op.getPooledWidth())});
}

LogicalResult RoiAlignOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addPooledRois(op, context);
}

LogicalResult RoiPoolOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (failed(addPooledRois(op, context)))
    return failure();
  return context.addResult(IntegerType::get(op.getX().getContext(), 64),
                           context.getResults().front().shape);
}

LogicalResult PsroiPoolOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addPooledRois(op, context, op.getOutputChannels());
}
