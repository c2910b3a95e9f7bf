//===- Importer.cpp - A legacy program as a function ----------------------===//

#include "Legacy/Importer.h"

#include "Legacy/Rules.h"
#include "Limits.h"
#include "Program.h"
#include "ResultTypes.h"
#include "Weights.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "PdOp/Import/Import.h"

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::legacy;

Importer::Importer(const Description &program, StringRef path, ModuleOp module)
    : program(program), builder(module.getBodyRegion()),
      path(builder.getStringAttr(path)),
      function(builder.create<func::FuncOp>(module.getLoc(), kModelFunctionName,
                                            builder.getFunctionType({}, {}))) {
  builder.setInsertionPointToStart(function.addEntryBlock());
  for (const BlockDescription &block : program.blocks)
    variables.insert(block.variables.begin(), block.variables.end());
}

InFlightDiagnostic Importer::emitFileError() {
  return emitError(function.getLoc()) << path.strref() << ": ";
}

Value Importer::read(StringAttr name) {
  if (auto found = values.find(name); found != values.end())
    return found->second;
  // No op creates an array.
  auto declared = variables.find(name);
  if (declared == variables.end() ||
      declared->second.kind != Variable::Kind::Array)
    return {};
  Value array = createArray(RankedTensorType::get({0}, builder.getF32Type()));
  untypedArrays.try_emplace(array);
  return values[name] = array;
}

void Importer::write(StringAttr name, Value value) {
  if (!replaced.empty())
    replaced.back().try_emplace(name, read(name));
  values[name] = value;
}

LogicalResult Importer::checkOpsAreSupported() {
  static constexpr llvm::StringLiteral kStructure[] = {
      "conditional_block", "feed",  "fetch",         "pylayer",
      "select_input",      "while", "write_to_array"};
  std::map<std::string, int64_t> unsupported;
  size_t opsAndOperands = 0;
  for (const BlockDescription &block : program.blocks) {
    for (const OpDescription &op : block.ops) {
      if (!findRule(op.type) && !llvm::is_contained(kStructure, op.type))
        ++unsupported[op.type.str()];
      ++opsAndOperands;
      for (const Names &names : llvm::make_second_range(op.inputs))
        opsAndOperands += names.size();
    }
  }
  if (opsAndOperands > kMaxOpsAndOperands)
    return emitFileError() << "the program is over the limit of "
                           << kMaxOpsAndOperands << " ops and operands";
  return refuseUnsupportedOps(unsupported, path, function.getLoc());
}

/// The inputs' positions need not follow the order of their ops.
LogicalResult Importer::importInputs(bool opensInputs) {
  std::map<int64_t, StringAttr> byPosition;
  for (const OpDescription &op : program.blocks.front().ops) {
    if (op.type != "feed")
      continue;
    auto position = dyn_cast_if_present<IntegerAttr>(op.attributes.get("col"));
    Names names = op.outputs.lookup("Out");
    if (!position || names.size() != 1 ||
        !byPosition.emplace(position.getInt(), names.front()).second)
      return emitFileError() << "each input needs a name and its own position";
  }
  for (StringAttr name : llvm::make_second_range(byPosition)) {
    RankedTensorType type = variables.lookup(name).type;
    if (!type)
      return emitFileError() << "input '" << name.strref()
                             << "' is not a plain tensor of a supported type";
    if (values.contains(name))
      return emitFileError()
             << "two inputs are named '" << name.strref() << "'";
    write(name,
          function.front().addArgument(
              opensInputs ? dropExtentsOfData(type) : type, function.getLoc()));
    inputNames.push_back(name);
  }
  return success();
}

static llvm::Error loadSeparateWeights(StringRef folder,
                                       const StoredParameters &parameters) {
  for (const auto &[name, parameter] : parameters) {
    if (StringRef(name).find_first_of(StringRef("/\0", 2)) != StringRef::npos)
      return makeFileError(folder, "parameter '" + name +
                                       "' cannot be a file in this folder");
    if (llvm::Error error =
            loadWeights({(folder + "/" + name).str()}, {{name, parameter}}))
      return error;
  }
  return llvm::Error::success();
}

/// A shape rule may read a weight, so these are loaded before the ops are
/// built.
LogicalResult Importer::importParameters(const ModelFile &weights) {
  StoredParameters parameters;
  for (const auto &[name, variable] : variables)
    if (variable.isStored && variable.kind == Variable::Kind::Tensor)
      parameters[name.str()].type = variable.type;
  for (auto &[name, parameter] : parameters) {
    if (!parameter.type)
      return emitFileError()
             << "parameter '" << name << "' has an unsupported type";
    OperationState state(FileLineColLoc::get(path, 0, 0),
                         ParameterOp::getOperationName());
    state.addAttribute("name", builder.getStringAttr(name));
    state.addTypes(parameter.type);
    Operation *op = parameter.ops.emplace_back(builder.create(state));
    values.try_emplace(builder.getStringAttr(name), op->getResult(0));
  }
  if (parameters.empty())
    return success();
  if (llvm::Error error = weights.isFolder()
                              ? loadSeparateWeights(weights.path, parameters)
                              : loadWeights(weights, parameters))
    return emitError(function.getLoc()) << toString(std::move(error));
  return success();
}

void Importer::importOutput(Translation &op, const OpDescription &description) {
  Value value = op.takeInput("X");
  auto position = op.take<IntegerAttr>("col");
  if (!value)
    return;
  StringAttr name = description.inputs.lookup("X").front();
  if (!replaced.empty() || !position ||
      !outputs.try_emplace(position.getInt(), name, value).second)
    op.reject("each output needs its own position, outside control flow");
}

/// Before Paddle 2.5 no tensor had rank 0, and later ops rely on that.
void Importer::keepRankOfOldScalars(Translation &op) {
  constexpr int64_t kFirstReleaseWithRankZero = 2'005'000;
  if (program.release >= kFirstReleaseWithRankZero)
    return;
  for (auto &[name, value] : op.getDefinitions())
    if (RankedTensorType recorded = variables.lookup(name).type;
        value && recorded && recorded.getRank() == 1 && getRank(value) == 0)
      value = op.create("reshape", {value, op.createIntegers({1})});
}

LogicalResult Importer::importOp(const OpDescription &description) {
  // Column 0 keeps diagnostics from quoting the file.
  Location loc = FileLineColLoc::get(path, nextOpIndex++, /*column=*/0);
  const Rule *rule = findRule(description.type);
  // The file names no layers, but variables are named after theirs.
  StringRef results = rule ? rule->results : "";
  StringRef slot = results.take_front(results.find_first_of(" :*"));
  if (Names names = description.outputs.lookup(slot); !names.empty())
    loc = NameLoc::get(names.front(), loc);

  auto reader = [&](StringAttr name) { return read(name); };
  Translation op(description, builder, loc, reader);
  if (description.type == "feed")
    return success();
  if (description.type == "fetch")
    importOutput(op, description);
  else if (description.type == "conditional_block")
    importBranch(op);
  else if (description.type == "select_input")
    importSelection(op);
  else if (description.type == "pylayer")
    importCustomLayer(op);
  else if (description.type == "while")
    importLoop(op, description);
  else if (description.type == "write_to_array")
    importArrayWrite(op, description);
  else if (description.type == "assign")
    // This may copy an array whose type is still open.
    op.define("Out", op.takeInput("X"));
  else if (description.type == "slice" &&
           isArray(description.inputs.lookup("Input")))
    importArraySlice(op, description);
  else if (rule->translate)
    rule->translate(op, *rule);
  else
    applyRule(op, *rule);

  keepRankOfOldScalars(op);
  if (failed(op.finish()))
    return failure();
  for (auto [name, value] : op.getDefinitions())
    write(name, value);
  return success();
}

LogicalResult Importer::importBlock(const BlockDescription &block) {
  return success(llvm::all_of(block.ops, [&](const OpDescription &op) {
    return succeeded(importOp(op));
  }));
}

LogicalResult Importer::finish() {
  SmallVector<StringAttr> names;
  SmallVector<Value> results;
  for (auto [name, value] : llvm::make_second_range(outputs)) {
    names.push_back(name);
    results.push_back(value);
  }
  if (failed(finishFunction(function, path, inputNames, names, results)))
    return failure();
  for (Operation &op : llvm::make_early_inc_range(function.front()))
    if (isa<ConstantOp, ParameterOp>(op) && op.use_empty())
      op.erase();
  return success();
}

LogicalResult Importer::run(const ModelFiles &files) {
  usedBlocks.insert(&program.blocks.front());
  return failure(failed(checkOpsAreSupported()) ||
                 failed(importInputs(files.opensInputs)) ||
                 failed(importParameters(*files.weights)) ||
                 failed(importBlock(program.blocks.front())) ||
                 failed(finish()));
}
