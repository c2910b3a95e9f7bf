//===- SpecialRules.cpp - Ops that need more than a table -----------------===//

#include "Legacy/SpecialRules.h"

#include "PdOp/Dialect/PdOp/Constants.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::legacy;

static Rule withName(Rule rule, StringRef name, StringRef operands) {
  rule.name = name;
  rule.operands = operands;
  return rule;
}

/// Before Paddle 2.5, each element type has an attribute of its own.
static void gatherValues(Translation &op) {
  for (StringRef name : {"bool_values", "fp16_values", "fp32_values",
                         "fp64_values", "int32_values", "int64_values"})
    if (auto values = op.take<ArrayAttr>(name); values && !values.empty())
      op.getAttributes().set("values", values);
}

void legacy::translateAssignValue(Translation &op, const Rule &rule) {
  if (!op.getAttributes().get("values"))
    op.getAttributes().set("values", op.getBuilder().getArrayAttr({}));
  gatherValues(op);
  applyRule(op, rule);
}

void legacy::translateSetValue(Translation &op, const Rule &rule) {
  gatherValues(op);
  if (!op.hasInput("ValueTensor")) {
    applyRule(op, rule);
    return;
  }
  op.take<Attribute>("values");
  op.take<Attribute>("shape");
  std::string operands = ("Input ValueTensor " + rule.operands.split(' ').second).str();
  applyRule(op, withName(rule, "set_value_with_tensor", operands));
}

void legacy::translateEye(Translation &op, const Rule &rule) {
  Value rows = op.takeScalar({"num_rows"});
  if (!rows)
    return op.reject("'num_rows' is missing");
  if (getNumber(op.getAttributes().get("num_columns")) == -1)
    op.take<Attribute>("num_columns");
  Value columns = op.takeScalar({"num_columns"});
  applyRule(op, rule, {rows, columns ? columns : rows});
}

/// The attribute `value` is an `f32`, so the exact value is also given as text.
static TypedAttr takeFillValue(Translation &op, Type element) {
  Builder &builder = op.getBuilder();
  double real = op.takeNumber("value", 0);
  auto attribute = op.take<StringAttr>("str_value");
  StringRef text = attribute ? attribute.strref() : "";
  if (int64_t integer = 0; element.isInteger(64) && !text.getAsInteger(10, integer))
    return builder.getI64IntegerAttr(integer);
  if (!text.empty() && text.getAsDouble(real))
    op.reject("attribute 'str_value' must be a number");
  return builder.getF64FloatAttr(real);
}

void legacy::translateFillConstant(Translation &op, const Rule &rule) {
  Builder &builder = op.getBuilder();
  Type element = op.takeElementType("dtype");
  element = element ? element : builder.getF32Type();
  TypedAttr value = takeFillValue(op, element);
  NamedAttribute dtype = builder.getNamedAttr("dtype", TypeAttr::get(element));
  double real = *getNumber(value);
  Attribute shape = op.getAttributes().get("shape");
  bool isExact = isa<FloatAttr>(value) || std::abs(real) < 0x1p53;
  if (shape && isExact && !op.hasInput("ValueTensor") &&
      !op.hasInput("ShapeTensor") && !op.hasInput("ShapeTensorList")) {
    op.take<Attribute>("shape");
    return op.define(
        "Out", op.create("full", {},
                         {builder.getNamedAttr("shape", shape), dtype,
                          builder.getNamedAttr("value", builder.getF64FloatAttr(real))}));
  }
  Value filler = op.hasInput("ValueTensor") ? op.takeInput("ValueTensor")
                                            : op.createConstant(value);
  Value extents = op.takeIntegers({"ShapeTensor", "ShapeTensorList", "shape"});
  op.define("Out", op.create(rule.name, {filler, extents}, {dtype}));
}

static Value createFlatten(Translation &op, Value x, int64_t start, int64_t stop) {
  Builder &builder = op.getBuilder();
  return op.create(
      "flatten", {x},
      {builder.getNamedAttr("start_axis", builder.getI64IntegerAttr(start)),
       builder.getNamedAttr("stop_axis", builder.getI64IntegerAttr(stop))});
}

/// Takes an axis with at least one other before it.
static int64_t takeInnerAxis(Translation &op, StringRef name, Value x) {
  double axis = op.takeNumber(name, 1);
  if (x && axis >= 1 && axis < static_cast<double>(getRank(x)))
    return static_cast<int64_t>(axis);
  op.reject("attribute '" + name + "' must be an axis after the first");
  return 1;
}

void legacy::translateFlatten2(Translation &op, const Rule &) {
  Value x = op.takeInput("X");
  int64_t axis = takeInnerAxis(op, "axis", x);
  op.define("Out", createFlatten(op, createFlatten(op, x, axis, -1), 0, axis - 1));
}

void legacy::translateMul(Translation &op, const Rule &rule) {
  Value x = op.takeInput("X");
  Value y = op.takeInput("Y");
  if (y && getRank(y) != 2)
    op.reject("input 'Y' must be a matrix");
  int64_t axis = takeInnerAxis(op, "x_num_col_dims", x);
  applyRule(op, rule, {createFlatten(op, x, axis, -1), y});
}

void legacy::translateMatmul(Translation &op, const Rule &rule) {
  double alpha = op.takeNumber("alpha", 1);
  Value product = applyRule(op, rule);
  Value factor = op.createConstant(op.getBuilder().getF64FloatAttr(alpha));
  if (alpha != 1)
    op.define("Out", op.create("scale", {product, factor}));
}

/// The first version always maps coordinates by the ratio of the extents. The
/// second uses the scale if it has one, which is the same for a whole number.
void legacy::translateOldInterpolation(Translation &op, const Rule &rule) {
  double scale = op.takeNumber("scale", 0);
  bool isSized = op.hasInput("OutSize") || op.hasInput("SizeTensor");
  if (op.hasInput("Scale") || (!isSized && scale != std::floor(scale)))
    op.reject("the scale must be a constant whole number");
  if (!isSized && scale > 0)
    op.getAttributes().set("scale",
                           op.getBuilder().getF64ArrayAttr({scale, scale}));
  applyRule(op, rule);
}

void legacy::translateRange(Translation &op, const Rule &rule) {
  Value start = op.takeInput("Start");
  Value end = op.takeInput("End");
  Value step = op.takeInput("Step");
  if (op.hasFailed())
    return;
  TypeAttr element = TypeAttr::get(getElementTypeOrSelf(start));
  op.define("Out", op.create(rule.name, {start, end, step},
                             {op.getBuilder().getNamedAttr("dtype", element)}));
}

/// In the dialect, it is an empty list of axes that stands for all of them.
void legacy::translateReduction(Translation &op, const Rule &rule) {
  if (op.takeNumber("reduce_all", 0) != 0) {
    op.takeIntegers({"dim"});
    op.getAttributes().set("dim", op.getBuilder().getArrayAttr({}));
  }
  op.take<Attribute>("in_dtype");
  applyRule(op, rule);
}

void legacy::translateShape(Translation &op, const Rule &rule) {
  Value extents = applyRule(op, rule);
  op.define("Out", op.createCast(extents, op.getBuilder().getI32Type()));
}

void legacy::translateSplit(Translation &op, const Rule &rule) {
  if (getNumber(op.getAttributes().get("num")) > 0) {
    op.takeIntegers({"SectionsTensorList", "sections"});
    applyRule(op, withName(rule, "split_with_num", "X <AxisTensor|axis=0>"));
    return;
  }
  op.take<Attribute>("num");
  applyRule(op, rule);
}

void legacy::translateStridedSlice(Translation &op, const Rule &rule) {
  op.take<Attribute>("infer_flags");
  Value axes = op.takeIntegers({"decrease_axis"});
  Value part = applyRule(op, rule);
  if (part && cast<RankedTensorType>(axes.getType()).getNumElements() > 0)
    op.define("Out", op.create("squeeze", {part, axes}));
}

void legacy::translateTriangle(Translation &op, const Rule &rule) {
  bool isLower = op.takeNumber("lower", 0) != 0;
  applyRule(op, withName(rule, isLower ? "tril" : "triu", rule.operands));
}
