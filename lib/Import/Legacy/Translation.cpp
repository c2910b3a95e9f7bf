//===- Translation.cpp - Translating one legacy op ------------------------===//

#include "Legacy/Translation.h"

#include "Attributes.h"
#include "Complex.h"
#include "Types.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dims/SizeLimits.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::legacy;

std::optional<double> legacy::getNumber(Attribute attribute) {
  if (auto flag = dyn_cast_if_present<BoolAttr>(attribute))
    return flag.getValue();
  if (auto integer = dyn_cast_if_present<IntegerAttr>(attribute))
    return static_cast<double>(integer.getInt());
  if (auto real = dyn_cast_if_present<FloatAttr>(attribute))
    return real.getValueAsDouble();
  return std::nullopt;
}

std::optional<SmallVector<int64_t>> legacy::findConstants(Value tensor) {
  std::optional<Dims> contents = ShapeTable().getContents(tensor);
  if (!contents || !llvm::all_of(*contents, [](const DimExpr &item) {
        return item.getConstant().has_value();
      }))
    return std::nullopt;
  return llvm::to_vector_of<int64_t>(llvm::map_range(
      *contents, [](const DimExpr &item) { return *item.getConstant(); }));
}

void Translation::reject(const Twine &reason) {
  if (!std::exchange(isFailed, true))
    emitError(loc) << "cannot import '" << op.type << "': " << reason;
}

//===----------------------------------------------------------------------===//
// Taking inputs and attributes
//===----------------------------------------------------------------------===//

SmallVector<Value> Translation::takeInputs(StringRef slot) {
  SmallVector<Value> values;
  if (!hasInput(slot))
    return values;
  for (StringAttr name : std::exchange(op.inputs[slot], {}))
    if (!values.emplace_back(read(name)))
      reject("variable '" + name.strref() + "' is read before it is written");
  if (values.size() > kMaxListedTensors)
    reject("a list is over the limit of " + Twine(kMaxListedTensors) +
           " tensors");
  return isFailed ? SmallVector<Value>() : values;
}

Value Translation::takeInput(StringRef slot) {
  SmallVector<Value> values = takeInputs(slot);
  if (values.size() != 1)
    reject("input '" + slot + "' must be one variable");
  return isFailed ? Value() : values.front();
}

double Translation::takeNumber(StringRef name, double ifAbsent) {
  auto attribute = take<Attribute>(name);
  std::optional<double> number = getNumber(attribute);
  if (attribute && !number)
    reject("attribute '" + name + "' must be a number");
  return number.value_or(ifAbsent);
}

Type Translation::takeElementType(StringRef name) {
  auto code = take<IntegerAttr>(name);
  if (!code || code.getInt() < 0)
    return {};
  Type type = getElementTypeForCode(code.getInt(), builder.getContext());
  if (!type)
    reject("unsupported element type " + Twine(code.getInt()));
  return type;
}

SmallVector<Value> Translation::takeFirstSlot(ArrayRef<StringRef> sources,
                                              Attribute &attribute) {
  SmallVector<Value> first;
  for (StringRef source : sources) {
    SmallVector<Value> values = takeInputs(source);
    if (first.empty())
      first = std::move(values);
    if (auto value = take<Attribute>(source))
      attribute = value;
  }
  return first;
}

/// Each tensor holds one integer, unless there is only one.
Value Translation::joinIntegers(ArrayRef<Value> tensors) {
  if (tensors.size() == 1 && getRank(tensors.front()) == 1)
    return tensors.front();
  // Some ops need a constant, and would not see one through `concat`.
  SmallVector<int64_t> constants;
  for (Value tensor : tensors)
    if (auto contents = findConstants(tensor);
        contents && contents->size() == 1)
      constants.push_back(contents->front());
  if (constants.size() == tensors.size())
    return createIntegers(constants);

  Value one = createIntegers({1});
  SmallVector<Value> items = llvm::map_to_vector(tensors, [&](Value tensor) {
    return createCast(create("reshape", {tensor, one}), builder.getI64Type());
  });
  SmallVector<Value> joined = create("concat", {items, {createIntegers({0})}},
                                     {}, {builder.getI64Type()});
  return isFailed ? Value() : joined.front();
}

Value Translation::takeIntegers(ArrayRef<StringRef> sources) {
  Attribute attribute = builder.getArrayAttr({});
  if (SmallVector<Value> tensors = takeFirstSlot(sources, attribute);
      !tensors.empty())
    return joinIntegers(tensors);
  auto list = dyn_cast<ArrayAttr>(attribute);
  SmallVector<int64_t> values;
  for (Attribute item : list ? list.getValue() : ArrayRef(attribute)) {
    if (auto integer = dyn_cast<IntegerAttr>(item))
      values.push_back(integer.getInt());
    else
      reject("attribute '" + sources.back() + "' must hold integers");
  }
  return createIntegers(values);
}

Value Translation::takeScalar(ArrayRef<StringRef> sources) {
  Attribute attribute;
  SmallVector<Value> tensors = takeFirstSlot(sources, attribute);
  if (tensors.size() == 1)
    return tensors.front();
  if (!tensors.empty() || (attribute && !getNumber(attribute)))
    reject("'" + sources.back() + "' must be one number");
  return attribute && !isFailed ? createConstant(cast<TypedAttr>(attribute))
                                : Value();
}

//===----------------------------------------------------------------------===//
// Creating ops
//===----------------------------------------------------------------------===//

Value Translation::createConstant(TypedAttr element, ArrayRef<int64_t> shape) {
  auto type = RankedTensorType::get(shape, element.getType());
  return builder.create<ConstantOp>(
      loc, DenseElementsAttr::get(type, Attribute(element)));
}

Value Translation::createIntegers(ArrayRef<int64_t> values) {
  return buildIntegers(builder, loc, values);
}

Value Translation::createCast(Value tensor, Type element) {
  if (isFailed || getElementTypeOrSelf(tensor) == element)
    return tensor;
  return create("cast", {tensor},
                {builder.getNamedAttr("dtype", TypeAttr::get(element))});
}

SmallVector<Value>
Translation::create(StringRef name, ArrayRef<SmallVector<Value>> operandGroups,
                    const NamedAttrList &attributes,
                    ArrayRef<Type> resultElements) {
  auto createReal = [&](auto &&...arguments) {
    return createInferred(std::forward<decltype(arguments)>(arguments)...);
  };
  if (isFailed || !involvesComplex(name, operandGroups, attributes))
    return createReal(name, operandGroups, attributes, resultElements);
  SmallVector<Value> results =
      splitComplexOp(builder, loc, name, operandGroups, attributes,
                     resultElements.size(), createReal);
  isFailed = results.empty();
  return results;
}

SmallVector<Value> Translation::createInferred(
    StringRef name, ArrayRef<SmallVector<Value>> operandGroups,
    NamedAttrList attributes, ArrayRef<Type> resultElements) {
  if (std::exchange(isFailed, true))
    return {};
  auto unknown = llvm::map_to_vector(resultElements, [](Type element) -> Type {
    return RankedTensorType::get({0}, element);
  });
  Operation *draft = createDraft(builder, loc, name, operandGroups,
                                 std::move(attributes), unknown);
  FailureOr<SmallVector<Type>> types;
  if (!draft || failed(types = inferDraftTypes(draft)))
    return {};
  if (types->size() != draft->getNumResults()) {
    draft->emitOpError("should have ") << types->size() << " results";
    return {};
  }
  for (auto [result, type] : llvm::zip_equal(draft->getResults(), *types))
    result.setType(type);
  isFailed = false;
  return draft->getResults();
}

Value Translation::create(StringRef name, ArrayRef<Value> operands,
                          ArrayRef<NamedAttribute> attributes) {
  auto groups = llvm::map_to_vector(
      operands, [](Value operand) { return SmallVector<Value>{operand}; });
  SmallVector<Value> results =
      create(name, groups, attributes, {builder.getF32Type()});
  return isFailed ? Value() : results.front();
}

void Translation::define(StringRef slot, ArrayRef<Value> values) {
  Names names = op.outputs.lookup(slot);
  if (!names.empty() && names.size() != values.size())
    reject("output '" + slot + "' must be " + Twine(values.size()) +
           " variables");
  if (!isFailed)
    for (auto [name, value] : llvm::zip(names, values))
      definitions[name] = value;
}

//===----------------------------------------------------------------------===//
// What is left over
//===----------------------------------------------------------------------===//

/// Settings for training, for other devices, or for Paddle's use of oneDNN.
static bool isHint(StringRef name) {
  static constexpr llvm::StringLiteral names[] = {
      "Scale_in",          "Scale_in_eltwise",  "Scale_out",
      "Scale_weights",     "Scale_x",           "Scale_y",
      "exhaustive_search", "force_cpu",         "force_fp32_output",
      "fuse_alpha",        "fuse_beta",         "fuse_brelu_threshold",
      "is_test",           "mkldnn_data_type",  "place_type",
      "use_cudnn",         "use_mkldnn",        "use_quantizer",
      "with_quant_attr",   "workspace_size_MB", "x_data_format",
      "y_data_format"};
  return isInertAttribute(name) || llvm::is_contained(names, name);
}

/// Paddle's quantisation leaves these on the ops around it, for other engines.
static bool isQuantizationNote(StringRef name) {
  static constexpr llvm::StringLiteral names[] = {
      "activation_bits",     "activation_quantize_type",
      "bit_length",          "quantization_type",
      "skip_quant",          "weight_bits",
      "weight_quantize_type"};
  return llvm::is_contained(names, name) ||
         llvm::Regex("^(out|.*[0-9])_(threshold|min|max)$").match(name);
}

/// Paddle's optimiser sets these, and an export has them switched off.
static bool isUnusedFusion(NamedAttribute attribute) {
  StringRef name = attribute.getName();
  if (!name.starts_with("fuse") && name != "use_addto")
    return false;
  if (auto text = dyn_cast<StringAttr>(attribute.getValue()))
    return text.empty();
  if (auto list = dyn_cast<ArrayAttr>(attribute.getValue()))
    return list.empty();
  return getNumber(attribute.getValue()) == 0;
}

LogicalResult Translation::finish() {
  for (const auto &[slot, names] : op.inputs)
    if (!names.empty())
      reject("unsupported input '" + slot + "'");
  for (NamedAttribute attribute : op.attributes)
    if (!isHint(attribute.getName()) && !isUnusedFusion(attribute) &&
        !isQuantizationNote(attribute.getName()))
      reject("unsupported attribute '" + attribute.getName().strref() + "'");
  return failure(isFailed);
}
