//===- Fourier.cpp - Discrete Fourier transforms --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Fourier.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Grid.h"
#include "PdOp/Dialect/PdOp/Ops/Indexing.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Fourier.cpp.inc"

void pdop::detail::registerFourierOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Fourier.cpp.inc"
      >();
}

/// The shape of the operands.
template <typename Adaptor>
static FailureOr<Dims> getSignalShape(Adaptor op, ShapeContext &context) {
  ValueRange parts = op.getOperands();
  if (failed(context.getElementType(parts)))
    return failure();
  context.requireSameShape(parts.front(), parts.back(), "'real' and 'imag'");
  Dims shape = context.getShape(parts.front());
  DenseSet<int64_t> seen;
  for (int64_t listed : op.getAxes()) {
    FailureOr<int64_t> axis = context.getAxis(listed, getRank(parts.front()));
    if (failed(axis))
      return failure();
    seen.insert(*axis);
    context.requireAtLeast(shape[*axis], 1, "has no points to transform");
  }
  if (seen.empty() || seen.size() != op.getAxes().size())
    return context.reject("needs 'axes' that differ, and at least one");
  return shape;
}

static LogicalResult addParts(Value like, const Dims &shape,
                              ShapeContext &context) {
  (void)context.addResult(getElementTypeOrSelf(like), shape);
  return context.addResult(getElementTypeOrSelf(like), shape);
}

template <typename Op>
static int64_t getHalvedAxis(Op op, Value x) {
  return normalizeAxis(op.getAxes().back(), getRank(x));
}

/// Transforms along `axes`, in the direction of `op` and with its scaling.
template <typename Op>
static void transformParts(Op op, ArrayRef<int64_t> axes, Tensor &real,
                           Tensor &imag) {
  if (axes.empty())
    return;
  Formula &formula = real.getFormula();
  auto transform = formula.getBuilder().create<FftC2cOp>(
      op.getLoc(), Value(real), Value(imag), SmallVector<int64_t>(axes),
      op.getNormalization(), op.getForward());
  real = formula(transform.getRealOut());
  imag = formula(transform.getImagOut());
}

LogicalResult FftC2cOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = getSignalShape(op, context);
  return failed(shape) ? failure() : addParts(op.getReal(), *shape, context);
}

LogicalResult FftR2cOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = getSignalShape(op, context);
  if (failed(shape))
    return failure();
  if (DimExpr &points = (*shape)[getHalvedAxis(op, op.getX())];
      op.getOnesided())
    points = floorDiv(points, 2) + 1;
  return addParts(op.getX(), *shape, context);
}

SmallVector<Value> FftR2cOp::decompose(Formula &formula) {
  Tensor real = formula(getX());
  Tensor imag = expandLike(real.scalar(0), real);
  int64_t axis = getHalvedAxis(*this, real);
  Tensor points = real.extent(axis);
  transformParts(*this, axis, real, imag);
  // Rounding must not give a sign to the parts that are 0, as an angle shows
  // it.
  Tensor isOwnMirror = equal(arange(points) * 2 % points, 0);
  imag = where(alongAxis(isOwnMirror, axis, real.getRank()), 0, imag);
  if (getOnesided())
    for (Tensor *part : {&real, &imag})
      *part =
          slice(*part, axis, formula.integers(0), floorDivide(points, 2) + 1);
  transformParts(*this, ArrayRef<int64_t>(getAxes()).drop_back(), real, imag);
  return {real, imag};
}

LogicalResult FftC2rOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> shape = getSignalShape(op, context);
  if (failed(shape))
    return failure();
  DimExpr &points = (*shape)[getHalvedAxis(op, op.getReal())];
  DimExpr half = points;
  points = op.getLastDimSize() == 0 ? (half - 1) * 2 : op.getLastDimSize();
  context.requireAtLeast(points, 1, "has no points to transform");
  context.requireAtLeast(half, floorDiv(points, 2) + 1,
                         "has too few points for its 'last_dim_size'");
  return context.addResult(getElementTypeOrSelf(op.getReal()), *shape);
}

SmallVector<Value> FftC2rOp::decompose(Formula &formula) {
  Tensor real = formula(getReal());
  Tensor imag = formula(getImag());
  transformParts(*this, ArrayRef<int64_t>(getAxes()).drop_back(), real, imag);
  int64_t axis = getHalvedAxis(*this, real);
  Tensor points = getLastDimSize() == 0 ? (real.extent(axis) - 1) * 2
                                        : formula.integers(getLastDimSize());
  // The second half of the spectrum is the conjugate of the first, reversed.
  Tensor place = arange(points);
  Tensor source = minimum(place, points - place);
  real = gather(real, source, axis);
  imag = gather(imag, source, axis);
  imag = where(alongAxis(source < place, axis, real.getRank()), -imag, imag);
  transformParts(*this, axis, real, imag);
  return {real};
}
