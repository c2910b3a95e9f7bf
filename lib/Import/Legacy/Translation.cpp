//===- Translation.cpp - Translating one legacy op ------------------------===//

#include "Legacy/Translation.h"

#include "Attributes.h"
#include "Types.h"

#include "PdOp/Analysis/SizeLimits.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"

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

/// A shape rule relies on the op's invariants, which are checked first.
static LogicalResult adoptInferredTypes(Operation *draft) {
  ShapeTable table;
  ShapeContext context(table, draft);
  if (failed(draft->getName().verifyInvariants(draft)) ||
      failed(
          cast<SymbolicShapeOpInterface>(draft).inferSymbolicShapes(context)) ||
      context.hasFailed())
    return failure();
  if (context.getResults().size() != draft->getNumResults())
    return draft->emitOpError("should have ")
           << context.getResults().size() << " results";
  for (auto [result, inferred] :
       llvm::zip_equal(draft->getResults(), context.getResults()))
    result.setType(inferred.getType());
  return success();
}

SmallVector<Value>
Translation::create(StringRef name, ArrayRef<SmallVector<Value>> operandGroups,
                    NamedAttrList attributes, ArrayRef<Type> resultElements) {
  if (isFailed)
    return {};
  OperationState state(loc, ("pd_op." + name).str());
  SmallVector<int32_t> groupSizes;
  for (ArrayRef<Value> group : operandGroups) {
    state.addOperands(group);
    groupSizes.push_back(static_cast<int32_t>(group.size()));
  }
  for (Type element : resultElements)
    state.addTypes(RankedTensorType::get({0}, element));
  state.attributes = std::move(attributes);
  // Creating the op would silently drop an attribute of the wrong kind.
  isFailed = failed(state.name.verifyInherentAttrs(state.attributes, [&] {
    return emitError(loc) << "'" << state.name << "' op ";
  }));
  if (isFailed)
    return {};
  Operation *draft = builder.create(state);
  if (draft->hasTrait<OpTrait::AttrSizedOperandSegments>())
    draft->setAttr("operandSegmentSizes",
                   builder.getDenseI32ArrayAttr(groupSizes));
  isFailed = failed(adoptInferredTypes(draft));
  return isFailed ? SmallVector<Value>()
                  : SmallVector<Value>(draft->getResults());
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
    if (!isHint(attribute.getName()) && !isUnusedFusion(attribute))
      reject("unsupported attribute '" + attribute.getName().strref() + "'");
  return failure(isFailed);
}
