//===- SpecialRules.cpp - Ops that need more than a table -----------------===//

#include "Legacy/SpecialRules.h"

#include "PdOp/Dialect/PdOp/Constants.h"

#include "llvm/ADT/StringExtras.h"
#include <cmath>
#include <limits>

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

/// Returns the starts, the ends and the steps. Going backwards, an end of -1
/// lies before the first element, where Paddle 3 takes it for the last. Bounds
/// that are further below 0 are clamped differently too, and are refused.
static SmallVector<Value> takeSliceBounds(Translation &op,
                                          ArrayRef<StringRef> steps) {
  SmallVector<Value> bounds = {
      op.takeIntegers({"StartsTensor", "StartsTensorList", "starts"}),
      op.takeIntegers({"EndsTensor", "EndsTensorList", "ends"}),
      op.takeIntegers(steps)};
  if (op.hasFailed())
    return bounds;
  auto strides = findConstants(bounds[2]);
  if (strides && llvm::all_of(*strides, [](int64_t step) { return step > 0; }))
    return bounds;
  auto starts = findConstants(bounds[0]);
  auto ends = findConstants(bounds[1]);
  if (!strides || !starts || !ends) {
    op.reject("a slice must have constant steps, and constant bounds if it "
              "goes backwards");
    return bounds;
  }
  for (auto [start, end, step] : llvm::zip(*starts, *ends, *strides)) {
    if (step < 0 && std::min(start, end) < -1)
      op.reject("a slice that goes backwards cannot have a bound below -1");
    if (step < 0 && end == -1)
      end = std::numeric_limits<int32_t>::min();
  }
  bounds[1] = op.createIntegers(*ends);
  return bounds;
}

void legacy::translateSetValue(Translation &op, const Rule &rule) {
  gatherValues(op);
  SmallVector<Value> bounds = takeSliceBounds(op, {"StepsTensorList", "steps"});
  if (!op.hasInput("ValueTensor")) {
    applyRule(op, rule, bounds);
    return;
  }
  op.take<Attribute>("values");
  op.take<Attribute>("shape");
  applyRule(op,
            withName(rule, "set_value_with_tensor", "Input ValueTensor $ $ $"),
            bounds);
}

/// Gives the axes that `...` stands for letters that the equation lacks.
static std::string spellOutEllipses(StringRef equation, ValueRange operands) {
  std::string spare;
  for (char letter = 'a'; letter <= 'z'; ++letter)
    if (!equation.contains(letter))
      spare += letter;
  auto [inputs, output] = equation.split("->");
  size_t most = 0;
  auto spellOut = [&](StringRef term, size_t axes) {
    auto [before, after] = term.split("...");
    return term.contains("...")
               ? (before + StringRef(spare).take_back(axes) + after).str()
               : term.str();
  };
  SmallVector<StringRef> given;
  inputs.split(given, ',');
  SmallVector<std::string> terms;
  for (auto [term, operand] : llvm::zip(given, operands)) {
    auto axes = static_cast<size_t>(std::max<int64_t>(
        getRank(operand) - llvm::count_if(term, llvm::isAlpha), 0));
    most = std::max(most, axes);
    terms.push_back(spellOut(term, axes));
  }
  return llvm::join(terms, ",") + "->" + spellOut(output, most);
}

/// The op also has two caches for each operand, which an export may leave out.
void legacy::translateEinsum(Translation &op, const Rule &rule) {
  SmallVector<Value> operands = op.takeInputs("Operands");
  NamedAttrList attributes;
  if (auto equation = op.take<StringAttr>("equation"))
    attributes.append("equation",
                      equation.strref().contains("...") &&
                              equation.strref().contains("->")
                          ? op.getBuilder().getStringAttr(
                                spellOutEllipses(equation, operands))
                          : equation);
  SmallVector<Type> elements(1 + 2 * operands.size(),
                             op.getBuilder().getF32Type());
  SmallVector<Value> results =
      op.create(rule.name, {operands}, attributes, elements);
  op.define("Out", ArrayRef(results).take_front());
}

/// The threshold itself becomes 0, where Paddle 3 keeps it.
void legacy::translateHardShrink(Translation &op, const Rule &rule) {
  Value x = op.takeInput("X");
  double threshold = op.takeNumber("threshold", 0.5);
  double above = x && getElementTypeOrSelf(x).isF64()
                     ? std::nextafter(threshold, HUGE_VAL)
                     : std::nextafter(static_cast<float>(threshold), HUGE_VALF);
  op.getAttributes().set("threshold", op.getBuilder().getF64FloatAttr(above));
  applyRule(op, rule, {x});
}

/// Halves go away from zero, where Paddle 3 rounds them to even.
void legacy::translateRound(Translation &op, const Rule &rule) {
  Value x = op.takeInput("X");
  Value toEven = applyRule(op, rule, {x});
  if (!toEven || !isa<FloatType>(getElementTypeOrSelf(x)))
    return;
  Builder &builder = op.getBuilder();
  Value half = op.createConstant(
      builder.getFloatAttr(getElementTypeOrSelf(x), 0.5), /*shape=*/{});
  Value whole = op.create("trunc", {x});
  Value fraction = op.create("abs", {op.create("subtract", {x, whole})});
  SmallVector<Value> isHalf =
      op.create("equal", {{fraction}, {half}}, {}, {builder.getI1Type()});
  Value away = op.create("add", {whole, op.create("sign", {x})});
  if (!op.hasFailed())
    op.define("Out", op.create("where", {isHalf.front(), away, toEven}));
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
  if (int64_t integer = 0;
      element.isInteger(64) && !text.getAsInteger(10, integer))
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
    return op.define("Out",
                     op.create("full", {},
                               {builder.getNamedAttr("shape", shape), dtype,
                                builder.getNamedAttr(
                                    "value", builder.getF64FloatAttr(real))}));
  }
  Value filler = op.hasInput("ValueTensor") ? op.takeInput("ValueTensor")
                                            : op.createConstant(value);
  Value extents = op.takeIntegers({"ShapeTensor", "ShapeTensorList", "shape"});
  op.define("Out", op.create(rule.name, {filler, extents}, {dtype}));
}

void legacy::translateMatmul(Translation &op, const Rule &rule) {
  double alpha = op.takeNumber("alpha", 1);
  Value product = applyRule(op, rule);
  Value factor = op.createConstant(op.getBuilder().getF64FloatAttr(alpha));
  if (alpha != 1)
    op.define("Out", op.create("scale", {product, factor}));
}

/// Whether multiplying an extent by each scale is exact in `f32`.
static bool haveFewDigits(ArrayAttr scales) {
  return llvm::all_of(scales, [](Attribute scale) {
    double sixteenths = getNumber(scale).value_or(0) * 16;
    return sixteenths == std::floor(sixteenths);
  });
}

/// Multiplies the extents between the batch and the channels by `scales`.
static Value createScaledExtents(Translation &op, Value x, Value scales) {
  Builder &builder = op.getBuilder();
  auto layout =
      dyn_cast_if_present<StringAttr>(op.getAttributes().get("data_layout"));
  int64_t first = layout && layout.strref().ends_with("C") ? 1 : 2;
  SmallVector<Value> shape =
      op.create("shape64", {{x}}, {}, {builder.getI64Type()});
  if (op.hasFailed())
    return {};
  Value extents =
      op.create("slice",
                {shape.front(), op.createIntegers({first}),
                 op.createIntegers({first + getRank(x) - 2})},
                {builder.getNamedAttr("axes", builder.getI64ArrayAttr({0}))});
  Value scaled = op.create(
      "multiply", {op.createCast(extents, builder.getF32Type()), scales});
  return op.createCast(scaled, builder.getI32Type());
}

/// Paddle 2 scales an extent in `f32`, and Paddle 3 in `f64`. So unless those
/// agree, the op is also given the size.
void legacy::translateInterpolation(Translation &op, const Rule &rule) {
  Value x = op.takeInput("X");
  auto listed = dyn_cast_if_present<ArrayAttr>(op.getAttributes().get("scale"));
  if (!x || op.hasInput("OutSize") || op.hasInput("SizeTensor") ||
      (!op.hasInput("Scale") && (!listed || haveFewDigits(listed)))) {
    applyRule(op, rule, {x});
    return;
  }
  Builder &builder = op.getBuilder();
  Value scales =
      op.hasInput("Scale")
          ? op.takeInput("Scale")
          : op.create("assign_value", {},
                      {builder.getNamedAttr(
                           "shape", builder.getI64ArrayAttr(
                                        static_cast<int64_t>(listed.size()))),
                       builder.getNamedAttr(
                           "dtype", TypeAttr::get(builder.getF32Type())),
                       builder.getNamedAttr("values", listed)});
  applyRule(op, withName(rule, rule.name, "$ $ SizeTensor* $"),
            {x, createScaledExtents(op, x, scales), scales});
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

void legacy::translateRepeatInterleave(Translation &op, const Rule &rule) {
  if (!op.hasInput("RepeatsTensor")) {
    applyRule(op, rule);
    return;
  }
  Rule byTensor =
      withName(rule, "repeat_interleave_with_tensor_index", "X RepeatsTensor");
  byTensor.attributes = "axis=dim -Repeats";
  applyRule(op, byTensor);
}

/// The tolerances are tensors, or else text.
void legacy::translateCloseness(Translation &op, const Rule &rule) {
  auto takeTolerance = [&](StringRef slot) {
    auto text = op.take<StringAttr>(slot.lower());
    if (op.hasInput(slot))
      return op.takeInput(slot);
    double tolerance = 0;
    if (!text || text.strref().getAsDouble(tolerance))
      op.reject("attribute '" + slot.lower() + "' must be a number");
    return op.createConstant(op.getBuilder().getF64FloatAttr(tolerance));
  };
  applyRule(op, rule, {takeTolerance("Rtol"), takeTolerance("Atol")});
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
  Value axes = op.takeIntegers({"decrease_axis"});
  Value part = applyRule(
      op, rule,
      takeSliceBounds(op, {"StridesTensor", "StridesTensorList", "strides"}));
  if (part && cast<RankedTensorType>(axes.getType()).getNumElements() > 0)
    op.define("Out", op.create("squeeze", {part, axes}));
}

void legacy::translateTriangle(Translation &op, const Rule &rule) {
  bool isLower = op.takeNumber("lower", 0) != 0;
  applyRule(op, withName(rule, isLower ? "tril" : "triu", rule.operands));
}
