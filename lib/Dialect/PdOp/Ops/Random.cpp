//===- Random.cpp - Random numbers ----------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Random.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Activation.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Scan.h"
#include "PdOp/Dialect/PdOp/Ops/Sorting.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Random.cpp.inc"

void pdop::detail::registerRandomOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Random.cpp.inc"
      >();
}

static LogicalResult addDrawn(Value shape, Type type, ShapeContext &context) {
  FailureOr<Dims> extents = context.getIntegers(shape, "shape");
  if (failed(extents))
    return failure();
  for (const DimExpr &extent : *extents)
    context.requireAtLeast(extent, 0, "has a negative extent");
  return context.addResult(type, *extents);
}

/// `f64` numbers from 0 up to 1.
static Tensor drawFractions(Tensor shape, int64_t seed = 0) {
  Formula &formula = shape.getFormula();
  Type type = formula.getBuilder().getF64Type();
  Value min = formula.scalar(0, type);
  return formula.create<UniformOp>(shape, min, formula.scalar(1, type), type,
                                   seed);
}

static Tensor drawFractionsLike(Tensor x) {
  return drawFractions(x.getFormula().create<Shape64Op>(x));
}

/// Exponentially distributed numbers, with a mean of 1.
static Tensor toWaitingTimes(Tensor fractions) { return -log1p(-fractions); }

LogicalResult UniformOp::inferShapes(Adaptor op, ShapeContext &context) {
  for (Value bound : {op.getMin(), op.getMax()})
    context.requireEqual(product(context.getShape(bound)), 1,
                         "needs one element in 'min' and in 'max'");
  return addDrawn(op.getShape(), op.getDtype(), context);
}

LogicalResult GaussianOp::inferShapes(Adaptor op, ShapeContext &context) {
  return addDrawn(op.getShape(), op.getDtype(), context);
}

/// Uses the method of Box and Muller.
SmallVector<Value> GaussianOp::decompose(Formula &formula) {
  Tensor shape = formula(getShape());
  Tensor radius = sqrt(toWaitingTimes(drawFractions(shape, getSeed())) * 2);
  int64_t otherSeed = getSeed() == 0 ? 0 : getSeed() ^ (int64_t{1} << 62);
  Tensor angle = drawFractions(shape, otherSeed) * (2 * llvm::numbers::pi);
  return {(radius * cos(angle) * getStd() + getMean()).to(getDtype())};
}

LogicalResult RandintOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t count = 0;
  if (llvm::SubOverflow(op.getHigh(), op.getLow(), count) || count < 1 ||
      count > int64_t{1} << 53)
    return context.reject("needs from 1 to 2^53 integers from 'low' to 'high'");
  return addDrawn(op.getShape(), op.getDtype(), context);
}

SmallVector<Value> RandintOp::decompose(Formula &formula) {
  Tensor fractions = drawFractions(formula(getShape()), getSeed());
  Tensor steps = (fractions * static_cast<double>(getHigh() - getLow()))
                     .to(formula.getBuilder().getI64Type());
  return {(steps + toScalar(formula.integers(getLow()))).to(getDtype())};
}

LogicalResult RandpermOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (op.getN() < 0)
    return context.reject("has a negative extent");
  return context.addResult(op.getDtype(), {op.getN()});
}

/// The places of the `count` least elements along the last axis.
static Tensor findLeast(Tensor x, Value count) {
  Formula &formula = x.getFormula();
  return formula(formula.getBuilder()
                     .create<TopkOp>(formula.getLoc(), Value(x), count,
                                     /*axis=*/-1, /*largest=*/false)
                     .getIndices());
}

SmallVector<Value> RandpermOp::decompose(Formula &formula) {
  Tensor count = formula.integers(getN());
  return {findLeast(drawFractions(count, getSeed()), count).to(getDtype())};
}

LogicalResult BernoulliOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResultLike(op.getX());
}

SmallVector<Value> BernoulliOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  Tensor fractions = drawFractionsLike(x);
  return {
      (fractions < x.to(fractions.getElementType())).to(x.getElementType())};
}

LogicalResult ExponentialOp::inferShapes(Adaptor op, ShapeContext &context) {
  return context.addResultLike(op.getX());
}

SmallVector<Value> ExponentialOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  return {
      (toWaitingTimes(drawFractionsLike(x)) / getLam()).to(x.getElementType())};
}

LogicalResult MultinomialOp::inferShapes(Adaptor op, ShapeContext &context) {
  Dims shape = context.getShape(op.getX());
  FailureOr<Dims> count =
      context.getIntegers(op.getNumSamples(), "num_samples");
  if (failed(count))
    return failure();
  if (shape.empty() || count->size() != 1)
    return context.reject("needs weights along an axis, and one 'num_samples'");
  context.requireAtLeast(count->front(), 0, "has a negative extent");
  context.requireAtLeast(shape.back(), op.getReplacement() ? 1 : count->front(),
                         "has too few weights to draw from");
  shape.back() = count->front();
  return context.addResult(IntegerType::get(op.getX().getContext(), 64), shape);
}

SmallVector<Value> MultinomialOp::decompose(Formula &formula) {
  Builder &builder = formula.getBuilder();
  Tensor weights = formula(getX()).to(builder.getF64Type());
  // Of events that come at these rates, each is first with its own probability.
  if (!getReplacement())
    return {findLeast(toWaitingTimes(drawFractionsLike(weights)) / weights,
                      getNumSamples())};
  Tensor ends = formula.create<CumsumOp>(weights, formula.integers(-1));
  std::vector<Tensor> shape = weights.extents();
  shape.back() = reshape(formula(getNumSamples()), formula.integers(1))
                     .to(builder.getI64Type());
  Tensor places = drawFractions(concat(shape, 0)) * reduceMax(ends, -1);
  Tensor drawn = formula.create<SearchsortedOp>(ends, places,
                                                /*out_int32=*/false,
                                                /*right=*/true);
  return {minimum(drawn, weights.extent(-1) - 1)};
}

LogicalResult GumbelSoftmaxOp::inferShapes(Adaptor op, ShapeContext &context) {
  if (failed(context.getAxis(op.getAxis(), getRank(op.getX()))))
    return failure();
  return context.addResultLike(op.getX());
}

SmallVector<Value> GumbelSoftmaxOp::decompose(Formula &formula) {
  Tensor x = formula(getX());
  Tensor noise = -log(toWaitingTimes(drawFractionsLike(x)));
  Tensor logits = (x.to(noise.getElementType()) + noise) / getTemperature();
  Tensor drawn = getHard() ? equal(logits, reduceMax(logits, getAxis()))
                           : formula.create<SoftmaxOp>(logits, getAxis());
  return {drawn.to(x.getElementType())};
}
