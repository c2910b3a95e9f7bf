//===- Program.cpp - A Paddle program as a function -----------------------===//
//
// The translation is mechanical. What an op accepts and means is the dialect's
// to say, so a new op needs no change here.
//
//===----------------------------------------------------------------------===//

#include "Program.h"

#include "Attributes.h"
#include "Complex.h"
#include "FunctionImporter.h"
#include "Json.h"
#include "Limits.h"
#include "OpNames.h"
#include "ResultTypes.h"
#include "Types.h"

#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Dims/SizeLimits.h"
#include "PdOp/Import/Import.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pdop;

constexpr int64_t kNewestFormatVersion = 4;
constexpr size_t kDropoutStateOperand = 4;

FunctionImporter::FunctionImporter(JsonDocument &document, StringRef path,
                                   ModuleOp module)
    : document(document), builder(module.getBodyRegion()),
      path(builder.getStringAttr(path)),
      function(builder.create<func::FuncOp>(module.getLoc(), kModelFunctionName,
                                            builder.getFunctionType({}, {}))) {
  builder.setInsertionPointToStart(function.addEntryBlock());
}

LogicalResult FunctionImporter::importTopBlock(JsonValue block) {
  std::vector<JsonValue> ops = block["ops"].getItems();
  nextNestedIndex = ops.size();
  for (auto [index, op] : llvm::enumerate(ops))
    if (failed(importOp(op, index)))
      return failure();
  return success();
}

LogicalResult FunctionImporter::importOp(JsonValue op, unsigned index) {
  StringRef tag = op["#"].getString();
  OpKind kind = classifyOp(tag);

  // Column 0 keeps diagnostics from quoting the file, which is one long line.
  Location loc = FileLineColLoc::get(path, index, /*column=*/0);
  if (kind != OpKind::Parameter)
    if (std::optional<JsonValue> layer =
            findAttributePayload(op, "struct_name"))
      loc = NameLoc::get(builder.getStringAttr(layer->getString()), loc);

  switch (kind) {
  case OpKind::Parameter:
    importParameter(op, loc);
    break;
  case OpKind::Input:
    importInput(op, loc);
    break;
  case OpKind::Output:
    importOutput(op);
    break;
  case OpKind::CombineList:
    importCombineList(op);
    break;
  case OpKind::SplitList:
    importSplitList(op);
    break;
  case OpKind::IndexList:
    importIndexList(op);
    break;
  case OpKind::If:
    if (failed(importIf(op, loc)))
      return failure();
    break;
  case OpKind::While:
    if (failed(importWhile(op, loc)))
      return failure();
    break;
  case OpKind::Select:
    importSelect(op, loc);
    break;
  case OpKind::CustomLayer:
    if (failed(importCustomLayer(op)))
      return failure();
    break;
  case OpKind::Computation:
    if (failed(importComputation(op, tag, loc)))
      return failure();
    break;
  }

  if (const std::optional<std::string> &fault = document.getFault())
    return emitError(loc) << "cannot import '" << getPaddleOpName(tag)
                          << "': " << *fault;
  return success();
}

/// A parameter has a compact form: one bare result, and bare flags.
void FunctionImporter::importParameter(JsonValue op, Location loc) {
  StringRef name = op["A"][3].getString();
  RankedTensorType type = readTensorType(op["O"]["TT"], builder.getContext());
  std::optional<JsonValue> flags = op.find("OA");
  bool isStored = !flags || (*flags)[0].getInteger() != 0;
  if (op.hasFault())
    return;
  if (!type.hasStaticShape())
    return op["O"].reject("parameter '" + name + "' has a dynamic shape");
  if (isStored) {
    auto stored = storedParameters.emplace(name, StoredParameter{type, {}});
    if (stored.first->second.type != type)
      return op["O"].reject("parameter '" + name + "' has two types");
  }

  OperationState state(loc, "pd_op.parameter");
  state.addAttribute("name", builder.getStringAttr(name));
  state.addTypes(type);
  Operation *parameter = builder.create(state);
  parameters.push_back({parameter, name, isStored});
  values.define(op["O"], {{values.addCell(parameter->getResult(0))}});
}

void FunctionImporter::importInput(JsonValue op, Location loc) {
  JsonValue name = getAttributePayload(op, "name");
  StringAttr text = builder.getStringAttr(name.getString());
  if (!inputNames.insert(text).second)
    name.reject("two inputs are named '" + name.getString() + "'");
  // Only a `feed` has a position. Other inputs come in the program's order.
  std::optional<JsonValue> column = findAttributePayload(op, "col");
  std::pair input(column ? column->getInteger()
                         : static_cast<int64_t>(inputs.size()),
                  text);
  JsonValue result = op["O"][0];
  Type type = readTensorType(result["TT"], builder.getContext());
  if (!type)
    return;
  auto *place = inputs.insert(
      llvm::upper_bound(inputs, input, llvm::less_first()), input);
  Value argument =
      function.front().insertArgument(place - inputs.begin(), type, loc);
  values.define(result, {{values.addCell(argument)}});
}

void FunctionImporter::importOutput(JsonValue op) {
  StringRef name = getAttributePayload(op, "name").getString();
  JsonValue position = getAttributePayload(op, "col");
  std::optional<ValueTable::Cell> cell = values.lookupTensor(op["I"][0]);
  if (!cell)
    return;
  Output output{builder.getStringAttr(name), values.read(*cell)};
  if (!outputs.emplace(position.getInteger(), output).second)
    position.reject("two outputs have position " +
                    Twine(position.getInteger()));
  for (JsonValue result : op["O"].getItems())
    values.define(result, {{*cell}});
}

void FunctionImporter::importCombineList(JsonValue op) {
  ValueTable::Entry list{{}, /*isList=*/true};
  for (JsonValue operand : op["I"].getItems())
    if (std::optional<ValueTable::Cell> cell = values.lookupTensor(operand))
      list.cells.push_back(*cell);
  if (list.cells.size() > kMaxListedTensors)
    return op["I"].reject("a list is over the limit of " +
                          Twine(kMaxListedTensors) + " tensors");
  values.define(op["O"][0], std::move(list));
}

void FunctionImporter::importSplitList(JsonValue op) {
  SmallVector<ValueTable::Cell, 1> cells = values.lookupList(op["I"][0]);
  std::vector<JsonValue> results = op["O"].getItems();
  if (results.size() != cells.size())
    return op["O"].reject("expected " + Twine(cells.size()) +
                          " results, one for each tensor of the list");
  for (auto [result, cell] : llvm::zip_equal(results, cells))
    values.define(result, {{cell}});
}

void FunctionImporter::importIndexList(JsonValue op) {
  SmallVector<ValueTable::Cell, 1> cells = values.lookupList(op["I"][0]);
  JsonValue payload = getAttributePayload(op, "index");
  int64_t index = payload.getInteger();
  if (index < 0 || index >= static_cast<int64_t>(cells.size()))
    return payload.reject("index " + Twine(index) + " is outside a list of " +
                          Twine(cells.size()));
  values.define(op["O"][0], {{cells[index]}});
}

/// Returns the types of a result's tensors if it is a list.
static std::optional<std::vector<JsonValue>> getListTypes(JsonValue result) {
  if (result["TT"]["#"].getString() != "0.t_vec")
    return std::nullopt;
  return result["TT"]["D"].getItems();
}

static Type readResultType(JsonValue json, bool hasOperands,
                           MLIRContext *context) {
  if (json["#"].getString() == "NULL")
    return getPlaceholderType(context);
  RankedTensorType type = readValueType(json, context);
  // An op without operands may insist on a static type.
  return type && hasOperands ? dropExtents(type) : type;
}

static SmallVector<Type> readResultTypes(JsonValue op, bool hasOperands,
                                         MLIRContext *context) {
  SmallVector<Type> types;
  for (JsonValue result : op["O"].getItems())
    for (JsonValue type :
         getListTypes(result).value_or(std::vector<JsonValue>{result["TT"]}))
      types.push_back(readResultType(type, hasOperands, context));
  return types;
}

/// Paddle gives a `full` the type of the variable that it starts, which a loop
/// may have made dynamic. If only a region assigns the variable, the `full` is
/// a scalar besides. Ranks cannot change here, so it then takes the type's
/// shape, with 1 for each unknown extent.
static void shapeInitialValue(NamedAttrList &attributes,
                              MutableArrayRef<Type> results) {
  auto shape = dyn_cast_if_present<ArrayAttr>(attributes.get("shape"));
  if (!shape || results.size() != 1)
    return;
  auto type = cast<RankedTensorType>(results.front());
  SmallVector<int64_t> extents(type.getShape());
  std::replace(extents.begin(), extents.end(), ShapedType::kDynamic,
               int64_t{1});
  // The shape rule corrects these extents later.
  results.front() = type.clone(extents);
  if (shape.empty())
    attributes.set("shape",
                   Builder(type.getContext()).getI64ArrayAttr(extents));
}

/// Paddle's translation of a legacy model starts a variable that has no value
/// yet with an `assign_value` that fits no type. Makes that a `full` of zeros.
static bool replaceUndefined(NamedAttrList &attributes,
                             ArrayRef<Type> results) {
  auto values = dyn_cast_if_present<ArrayAttr>(attributes.get("values"));
  auto marker = values && values.size() == 1 ? dyn_cast<FloatAttr>(values[0])
                                             : FloatAttr();
  if (!marker || !marksUndefined(marker.getValueAsDouble()) ||
      results.size() != 1)
    return false;
  Builder builder(values.getContext());
  attributes.erase("values");
  attributes.set("value", builder.getF64FloatAttr(0));
  attributes.set("shape", builder.getArrayAttr({}));
  attributes.set("dtype", TypeAttr::get(getElementTypeOrSelf(results.front())));
  return true;
}

/// The results have the declared `types`, until the shape rules are applied.
static FailureOr<SmallVector<Value>>
createComputation(OpBuilder &builder, Location loc, StringRef name,
                  ArrayRef<SmallVector<Value>> operands,
                  const NamedAttrList &attributes, ArrayRef<Type> types) {
  if (!involvesComplex(name, operands, attributes)) {
    Operation *draft =
        createDraft(builder, loc, name, operands, attributes, types);
    if (!draft)
      return failure();
    return SmallVector<Value>(draft->getResults());
  }
  auto createReal = [&](StringRef part, ArrayRef<SmallVector<Value>> groups,
                        NamedAttrList own, ArrayRef<Type> elements) {
    auto unknown = llvm::map_to_vector(elements, [&](Type element) -> Type {
      return getPlaceholderType(builder.getContext()).clone(element);
    });
    Operation *draft =
        createDraft(builder, loc, part, groups, std::move(own), unknown);
    return draft ? SmallVector<Value>(draft->getResults())
                 : SmallVector<Value>();
  };
  SmallVector<Value> results = splitComplexOp(
      builder, loc, name, operands, attributes, types.size(), createReal);
  if (results.empty())
    return failure();
  for (auto [result, type] : llvm::zip_equal(results, types))
    if (isa<ComplexType>(getElementTypeOrSelf(result)) ==
        isa<ComplexType>(getElementTypeOrSelf(type)))
      result.setType(type);
  return results;
}

LogicalResult FunctionImporter::importComputation(JsonValue op, StringRef tag,
                                                  Location loc) {
  std::optional<RegisteredOperationName> name =
      lookupComputation(tag, builder.getContext());
  assert(name && "unsupported ops are refused beforehand");

  OperandGroups operands;
  size_t before = ++opsAndOperands;
  for (JsonValue operand : op["I"].getItems()) {
    ValueTable::Entry entry = values.lookup(operand);
    // Only training reads the state of `rnn`'s dropout, which is never saved.
    if (tag == "1.rnn" && operands.size() == kDropoutStateOperand)
      entry.cells.clear();
    opsAndOperands += entry.cells.size();
    if (opsAndOperands > kMaxOpsAndOperands)
      return emitError(loc) << "the program is over the limit of "
                            << kMaxOpsAndOperands << " ops and operands";
    operands.push_back(llvm::map_to_vector<6>(
        entry.cells, [&](ValueTable::Cell cell) { return values.read(cell); }));
  }
  NamedAttrList attributes = readAttributes(op, *name);
  SmallVector<Type> types = readResultTypes(
      op, /*hasOperands=*/opsAndOperands > before, builder.getContext());
  if (op.hasFault())
    return success();
  if (tag == "1.assign_value" && replaceUndefined(attributes, types))
    tag = "1.full";
  if (tag == "1.full")
    shapeInitialValue(attributes, types);
  if (!isComplexAccessor(getComputationName(tag)))
    joinIntegerLists(builder, loc, *name, operands);

  FailureOr<SmallVector<Value>> results = createComputation(
      builder, loc, getComputationName(tag), operands, attributes, types);
  if (succeeded(results))
    defineResults(op, tag, *results);
  return results;
}

void FunctionImporter::defineResults(JsonValue op, StringRef tag,
                                     ValueRange results) {
  std::optional<ValueTable::Cell> overwritten;
  if (std::optional<unsigned> operand = getOverwrittenOperand(tag))
    overwritten = values.lookupTensor(op["I"][*operand]);

  for (JsonValue result : op["O"].getItems()) {
    std::optional<std::vector<JsonValue>> list = getListTypes(result);
    size_t count = list ? list->size() : 1;
    ValueTable::Entry entry{{}, /*isList=*/list.has_value()};
    for (Value value : results.take_front(count)) {
      if (overwritten)
        values.overwrite(*overwritten, value);
      entry.cells.push_back(overwritten ? *overwritten : values.addCell(value));
      overwritten.reset();
    }
    results = results.drop_front(count);
    values.define(result, std::move(entry));
  }
}

LogicalResult pdop::finishFunction(func::FuncOp function, StringRef path,
                                   ArrayRef<StringAttr> inputNames,
                                   ArrayRef<StringAttr> outputNames,
                                   ValueRange results) {
  if (results.empty())
    return emitError(function.getLoc())
           << path
           << ": the program has no outputs; export it for inference, with "
              "paddle.jit.save";

  auto builder = OpBuilder::atBlockEnd(&function.front());
  auto describe = [&](StringAttr name) {
    return builder.getDictionaryAttr(
        builder.getNamedAttr(PdOpDialect::kNameAttrName, name));
  };
  builder.create<func::ReturnOp>(function.getLoc(), results);
  function.setFunctionType(builder.getFunctionType(
      function.front().getArgumentTypes(), results.getTypes()));
  function.setAllArgAttrs(llvm::map_to_vector(inputNames, describe));
  function.setAllResultAttrs(llvm::map_to_vector(outputNames, describe));
  return success();
}

FailureOr<StoredParameters> FunctionImporter::finish() {
  SmallVector<StringAttr> names;
  SmallVector<Value> results;
  for (const Output &output : llvm::make_second_range(outputs)) {
    names.push_back(output.name);
    results.push_back(output.value);
  }
  if (failed(finishFunction(function, path,
                            llvm::to_vector(llvm::make_second_range(inputs)),
                            names, results)))
    return failure();

  for (auto [op, name, isStored] : parameters) {
    if (op->use_empty())
      op->erase();
    else if (isStored)
      storedParameters[name.str()].ops.push_back(op);
    else
      return emitError(op->getLoc())
             << "parameter '" << name
             << "' is not persistable, so Paddle did not save its value";
  }
  return std::move(storedParameters);
}

/// Checks the envelope, and returns the program's only block.
static JsonValue readTopBlock(JsonValue root) {
  std::optional<JsonValue> header = root.find("base_code");
  if (!header || (*header)["magic"].getString() != "pir") {
    root.reject("not a Paddle program: base_code.magic is not \"pir\"");
    return root;
  }

  // Development builds of Paddle write version 0.
  JsonValue versionJson = (*header)["version"];
  int64_t version = versionJson.getInteger();
  if (version < 0)
    versionJson.reject("the format version is negative");
  if (version > kNewestFormatVersion)
    versionJson.reject("format version " + Twine(version) +
                       " is newer than PdOp, which reads versions 1 to " +
                       Twine(kNewestFormatVersion));

  JsonValue regions = root["program"]["regions"];
  JsonValue blocks = regions[0]["blocks"];
  if (regions.getItems().size() != 1 || blocks.getItems().size() != 1 ||
      !blocks[0]["args"].getItems().empty())
    regions.reject("expected one region with one block without arguments");
  return blocks[0];
}

LogicalResult
pdop::refuseUnsupportedOps(const std::map<std::string, int64_t> &counts,
                           StringRef path, Location loc) {
  if (counts.empty())
    return success();
  InFlightDiagnostic error = emitError(loc);
  error << path << ": unsupported ops: ";
  llvm::interleaveComma(counts, error, [&](const auto &entry) {
    error << entry.first << " (" << entry.second << ")";
  });
  return error;
}

FailureOr<StoredParameters>
pdop::importProgram(JsonDocument &document, StringRef path, ModuleOp module) {
  JsonValue block = readTopBlock(document.getRoot());
  auto unsupported = countUnsupportedOps(block, module.getContext());
  if (const std::optional<std::string> &fault = document.getFault())
    return emitError(module.getLoc()) << path << ": " << *fault;
  if (failed(refuseUnsupportedOps(unsupported, path, module.getLoc())))
    return failure();

  FunctionImporter importer(document, path, module);
  if (failed(importer.importTopBlock(block)))
    return failure();
  return importer.finish();
}
