//===- RetiredRules.cpp - Ops that Paddle 3 no longer has -----------------===//

#include "Legacy/SpecialRules.h"

#include "PdOp/Dialect/PdOp/Interfaces.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::legacy;

static Value createFlatten(Translation &op, Value x, int64_t start,
                           int64_t stop) {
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
  op.define("Out",
            createFlatten(op, createFlatten(op, x, axis, -1), 0, axis - 1));
}

void legacy::translateMul(Translation &op, const Rule &rule) {
  Value x = op.takeInput("X");
  Value y = op.takeInput("Y");
  if (y && getRank(y) != 2)
    op.reject("input 'Y' must be a matrix");
  int64_t axis = takeInnerAxis(op, "x_num_col_dims", x);
  applyRule(op, rule, {createFlatten(op, x, axis, -1), y});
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

/// Lays a vector along one axis of `x`, to broadcast there.
static Value layAlongAxis(Translation &op, Value vector, Value x, double axis) {
  if (op.hasFailed())
    return {};
  SmallVector<int64_t> shape(getRank(x), 1);
  if (axis >= 0 && axis < static_cast<double>(shape.size()))
    shape[static_cast<size_t>(axis)] = -1;
  else
    op.reject("the axis of its channels is out of range");
  return op.create("reshape", {vector, op.createIntegers(shape)});
}

/// Takes a layout of images, and returns whether the channels come last.
static bool takeChannelsLast(Translation &op, StringRef name) {
  auto layout = op.take<StringAttr>(name);
  if (layout && layout != "NCHW" && layout != "NHWC" && layout != "AnyLayout")
    op.reject("attribute '" + name + "' must be NCHW or NHWC");
  return layout && layout == "NHWC";
}

/// A number of the element type of `x`, which must be a float.
static Value createNumberLike(Translation &op, Value x, double number) {
  if (op.hasFailed())
    return {};
  return op.createCast(
      op.createConstant(op.getBuilder().getF64FloatAttr(number), /*shape=*/{}),
      getElementTypeOrSelf(x));
}

void legacy::translateAffineChannel(Translation &op, const Rule &) {
  Value x = op.takeInput("X");
  auto axis = static_cast<double>(
      takeChannelsLast(op, "data_layout") && x ? getRank(x) - 1 : 1);
  Value scaled = op.create(
      "multiply", {x, layAlongAxis(op, op.takeInput("Scale"), x, axis)});
  op.define("Out",
            op.create("add", {scaled, layAlongAxis(op, op.takeInput("Bias"), x,
                                                   axis)}));
}

void legacy::translateDequantization(Translation &op, const Rule &) {
  Value scale = op.takeInput("Scale");
  Value x = op.takeInput("X");
  Value range = createNumberLike(op, scale, op.takeNumber("max_range", 1));
  if (op.hasFailed())
    return;
  x = op.createCast(x, getElementTypeOrSelf(scale));
  op.define("Out",
            op.create("divide", {op.create("multiply", {x, scale}), range}));
}

/// At inference the op reads the scales that training has left in its output.
void legacy::translateChannelQuantization(Translation &op, const Rule &rule) {
  Value scales = op.readOutput("OutScale");
  op.getAttributes().set("round_type",
                         op.getBuilder().getI64IntegerAttr(
                             op.takeNumber("round_type", 1) == 0 ? 0 : 1));
  applyRule(op, rule, {scales, scales});
}

/// With two scales, `X` is a product of weights, which have one for each
/// channel, and of an input, which has the second.
void legacy::translateChannelDequantization(Translation &op, const Rule &) {
  Value x = op.takeInput("X");
  SmallVector<Value> scales = op.takeInputs("Scales");
  auto bits = op.take<ArrayAttr>("quant_bits");
  double axis = op.takeNumber("quant_axis", 0);
  double rowAxes = op.takeNumber("x_num_col_dims", 1);
  if (!bits || scales.empty() || scales.size() > 2 ||
      bits.size() < scales.size())
    return op.reject(
        "it needs one or two 'Scales', each with its 'quant_bits'");
  double range = 1;
  for (Attribute count : bits.getValue().take_front(scales.size()))
    range *= std::exp2(getNumber(count).value_or(8) - 1) - 1;
  if (scales.size() == 2 || rowAxes > 1)
    axis = rowAxes;
  x = op.create("multiply", {x, layAlongAxis(op, scales.front(), x, axis)});
  if (scales.size() == 2)
    x = op.create("multiply", {x, scales.back()});
  op.define("Out", op.create("divide", {x, createNumberLike(op, x, range)}));
}

void legacy::translateLocalResponseNorm(Translation &op, const Rule &) {
  Builder &builder = op.getBuilder();
  Value x = op.takeInput("X");
  double size = op.takeNumber("n", 5);
  bool isLast = takeChannelsLast(op, "data_format");
  if (size < 1 || size > 0x1p15 || std::fmod(size, 2) != 1)
    return op.reject("attribute 'n' must be odd, and under 2^15");
  // The sum over neighbouring channels is a pooling of volumes, along one axis.
  SmallVector<int64_t> window(3, 1);
  SmallVector<int64_t> paddings(3, 0);
  window[isLast ? 2 : 0] = static_cast<int64_t>(size);
  paddings[isLast ? 2 : 0] = static_cast<int64_t>(size) / 2;
  Value second = op.createIntegers({1});
  Value mean = op.create(
      "pool3d", {op.create("unsqueeze", {op.create("square", {x}), second})},
      {builder.getNamedAttr("kernel_size", builder.getI64ArrayAttr(window)),
       builder.getNamedAttr("strides", builder.getI64ArrayAttr({1, 1, 1})),
       builder.getNamedAttr("paddings", builder.getI64ArrayAttr(paddings)),
       builder.getNamedAttr("pooling_type", builder.getStringAttr("avg")),
       builder.getNamedAttr("exclusive", builder.getBoolAttr(false))});
  auto takeReal = [&](StringRef name, StringRef source, double ifAbsent,
                      double factor = 1) {
    return builder.getNamedAttr(
        name,
        builder.getF64FloatAttr(op.takeNumber(source, ifAbsent) * factor));
  };
  Value alpha = createNumberLike(op, x, op.takeNumber("alpha", 1e-4) * size);
  Value base = op.create("scale", {op.create("squeeze", {mean, second}), alpha},
                         {takeReal("bias", "k", 2)});
  Value factor = op.create("pow", {base}, {takeReal("y", "beta", 0.75, -1)});
  op.define("Out", op.create("multiply", {x, factor}));
}

/// The paddings are top, bottom, left and right, where `pad3d` starts from the
/// last axis.
void legacy::translatePad2d(Translation &op, const Rule &rule) {
  Builder &builder = op.getBuilder();
  bool isLast = takeChannelsLast(op, "data_format");
  Value depth = op.createIntegers({isLast ? 1 : 2});
  Value volumes = op.create("unsqueeze", {op.takeInput("X"), depth});
  std::optional<SmallVector<int64_t>> sides;
  if (Value paddings = op.takeIntegers({"Paddings", "paddings"}))
    sides = findConstants(paddings);
  if (!sides || sides->size() != 4)
    return op.reject("it needs four constant 'paddings'");
  std::rotate(sides->begin(), sides->begin() + 2, sides->end());
  sides->resize(6);
  if (op.getAttributes().get("mode") == builder.getStringAttr("edge"))
    op.getAttributes().set("mode", builder.getStringAttr("replicate"));
  op.getAttributes().set("data_format",
                         builder.getStringAttr(isLast ? "NDHWC" : "NCDHW"));
  Value padded = applyRule(op, rule, {volumes, op.createIntegers(*sides)});
  op.define("Out", op.create("squeeze", {padded, depth}));
}
