//===- Formula.cpp - Writing ops as formulas ------------------------------===//

#include "PdOp/Dialect/PdOp/Formula.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Comparison.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Dialect/PdOp/Ops/Reduction.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"
#include "PdOp/Dialect/PdOp/Ops/Unary.h"

using namespace mlir;
using namespace mlir::pdop;

Tensor Formula::scalar(double number, Type elementType) {
  ElementsAttr value =
      makeSplat(RankedTensorType::get({}, elementType), number);
  return {*this, builder.create<ConstantOp>(loc, value)};
}

Tensor Formula::integers(ArrayRef<int64_t> values) {
  return {*this, buildIntegers(builder, loc, values)};
}

Tensor Tensor::scalar(double number) const {
  return formula->scalar(number, getElementType());
}

Tensor Tensor::to(Type elementType) const {
  return formula->create<CastOp>(value, elementType);
}

Tensor Tensor::widened() const {
  Type type = getElementType();
  return type.isF16() || type.isBF16()
             ? to(FloatType::getF32(type.getContext()))
             : *this;
}

Tensor Tensor::extent(int64_t axis) const {
  axis = normalizeAxis(axis, getRank());
  if (!getType().isDynamicDim(axis))
    return formula->integers(getType().getDimSize(axis));
  Tensor shape = formula->create<Shape64Op>(value);
  Tensor start = formula->integers(axis);
  return slice(shape, 0, start, formula->integers(axis + 1));
}

Tensor Tensor::extent(ArrayRef<int64_t> axes) const {
  int64_t staticPart = 1;
  std::optional<Tensor> dynamicPart;
  for (int64_t axis : axes) {
    axis = normalizeAxis(axis, getRank());
    if (!getType().isDynamicDim(axis))
      staticPart *= getType().getDimSize(axis);
    else
      dynamicPart = dynamicPart ? *dynamicPart * extent(axis) : extent(axis);
  }
  if (!dynamicPart)
    return formula->integers(staticPart);
  return staticPart == 1 ? *dynamicPart
                         : *dynamicPart * formula->integers(staticPart);
}

std::vector<Tensor> Tensor::extents() const {
  std::vector<Tensor> result;
  for (int64_t axis = 0; axis < getRank(); ++axis)
    result.push_back(extent(axis));
  return result;
}

template <typename Op, typename... Arguments>
static Tensor apply(Tensor x, const Arguments &...arguments) {
  return x.getFormula().create<Op>(Value(x), arguments...);
}

Tensor pdop::operator+(Tensor x, Tensor y) { return apply<AddOp>(x, y); }
Tensor pdop::operator-(Tensor x, Tensor y) { return apply<SubtractOp>(x, y); }
Tensor pdop::operator*(Tensor x, Tensor y) { return apply<MultiplyOp>(x, y); }
Tensor pdop::operator/(Tensor x, Tensor y) { return apply<DivideOp>(x, y); }
Tensor pdop::maximum(Tensor x, Tensor y) { return apply<MaximumOp>(x, y); }
Tensor pdop::minimum(Tensor x, Tensor y) { return apply<MinimumOp>(x, y); }
Tensor pdop::fmax(Tensor x, Tensor y) { return apply<FMaxOp>(x, y); }
Tensor pdop::pow(Tensor x, Tensor y) { return apply<ElementwisePowOp>(x, y); }
Tensor pdop::floorDivide(Tensor x, Tensor y) {
  return apply<FloorDivideOp>(x, y);
}
Tensor pdop::operator%(Tensor x, Tensor y) { return apply<RemainderOp>(x, y); }

Tensor pdop::equal(Tensor x, Tensor y) { return apply<EqualOp>(x, y); }
Tensor pdop::notEqual(Tensor x, Tensor y) { return apply<NotEqualOp>(x, y); }
Tensor pdop::operator<(Tensor x, Tensor y) { return apply<LessThanOp>(x, y); }
Tensor pdop::operator<=(Tensor x, Tensor y) { return apply<LessEqualOp>(x, y); }
Tensor pdop::operator>(Tensor x, Tensor y) {
  return apply<GreaterThanOp>(x, y);
}
Tensor pdop::operator>=(Tensor x, Tensor y) {
  return apply<GreaterEqualOp>(x, y);
}
Tensor pdop::logicalAnd(Tensor x, Tensor y) {
  return apply<LogicalAndOp>(x, y);
}
Tensor pdop::logicalOr(Tensor x, Tensor y) { return apply<LogicalOrOp>(x, y); }
Tensor pdop::logicalNot(Tensor x) { return apply<LogicalNotOp>(x); }

Tensor pdop::where(Tensor condition, Tensor x, Tensor y) {
  return apply<WhereOp>(condition, x, y);
}

Tensor pdop::abs(Tensor x) { return apply<AbsOp>(x); }
Tensor pdop::cos(Tensor x) { return apply<CosOp>(x); }
Tensor pdop::erf(Tensor x) { return apply<ErfOp>(x); }
Tensor pdop::exp(Tensor x) { return apply<ExpOp>(x); }
Tensor pdop::floor(Tensor x) { return apply<FloorOp>(x); }
Tensor pdop::log(Tensor x) { return apply<LogOp>(x); }
Tensor pdop::log1p(Tensor x) { return apply<Log1pOp>(x); }
Tensor pdop::sqrt(Tensor x) { return apply<SqrtOp>(x); }
Tensor pdop::rint(Tensor x) { return apply<RintOp>(x); }
Tensor pdop::tanh(Tensor x) { return apply<TanhOp>(x); }

Tensor pdop::reduceSum(Tensor x, ArrayRef<int64_t> axes, bool keepdim) {
  return apply<SumOp>(x, x.getFormula().integers(axes), TypeAttr(), keepdim);
}

Tensor pdop::reduceMax(Tensor x, ArrayRef<int64_t> axes, bool keepdim) {
  return apply<MaxOp>(x, x.getFormula().integers(axes), keepdim);
}

Tensor pdop::reduceMin(Tensor x, ArrayRef<int64_t> axes, bool keepdim) {
  return apply<MinOp>(x, x.getFormula().integers(axes), keepdim);
}

Tensor pdop::reduceMean(Tensor x, ArrayRef<int64_t> axes, bool keepdim) {
  return apply<MeanOp>(x, x.getFormula().integers(axes), keepdim);
}

Tensor pdop::concat(ArrayRef<Tensor> parts, int64_t axis) {
  Formula &formula = parts.front().getFormula();
  SmallVector<Value> values(parts.begin(), parts.end());
  return formula.create<ConcatOp>(values, formula.integers(axis));
}

Tensor pdop::slice(Tensor x, int64_t axis, Tensor start, Tensor end) {
  return apply<SliceOp>(x, start, end, SmallVector<int64_t>{axis});
}

Tensor pdop::transpose(Tensor x, ArrayRef<int64_t> permutation) {
  return apply<TransposeOp>(x, SmallVector<int64_t>(permutation));
}

Tensor pdop::unsqueeze(Tensor x, ArrayRef<int64_t> axes) {
  return axes.empty() ? x
                      : apply<UnsqueezeOp>(x, x.getFormula().integers(axes));
}

Tensor pdop::reshape(Tensor x, ArrayRef<Tensor> extents) {
  Formula &formula = x.getFormula();
  if (extents.empty())
    return apply<ReshapeOp>(x, formula.integers({}));
  // The op's own rule cannot see into a computed shape, so keep what is static.
  SmallVector<int64_t> shape;
  for (Tensor part : extents) {
    SmallVector<int64_t> known = getConstantIntegers(part);
    known.resize(part.getType().getNumElements(), -1);
    for (int64_t extent : known)
      shape.push_back(extent < 0 ? ShapedType::kDynamic : extent);
  }
  return formula.create<ReshapeOp>(x.getType().clone(shape), x,
                                   concat(extents, 0));
}

Tensor pdop::expand(Tensor x, Tensor shape) {
  return apply<ExpandOp>(x, shape);
}

Tensor pdop::expandLike(Tensor x, Tensor model) {
  return model.getRank() == 0 ? x : expand(x, concat(model.extents(), 0));
}

Tensor pdop::toScalar(Tensor x) { return reshape(x, {}); }

Tensor pdop::alongAxis(Tensor vector, int64_t axis, int64_t rank) {
  return unsqueeze(vector, SmallVector<int64_t>(rank - 1 - axis, -1));
}
