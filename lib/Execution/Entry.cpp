//===- Entry.cpp - The function that a model runs -------------------------===//

#include "Entry.h"

#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Dialect/PdOp/Printable.h"
#include "PdOp/Import/Import.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::pdop;

FailureOr<func::FuncOp> pdop::findEntry(ModuleOp module) {
  if (Operation *named = module.lookupSymbol(kModelFunctionName)) {
    auto function = dyn_cast<func::FuncOp>(named);
    if (!function || function.isExternal())
      return emitError(named->getLoc(),
                       "@model must be a func.func with a body");
    return function;
  }

  SmallVector<func::FuncOp> candidates;
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() && !function.isExternal())
      candidates.push_back(function);
  if (candidates.size() > 1)
    llvm::erase_if(candidates, [](func::FuncOp function) {
      return function.getName() == "main";
    });
  if (candidates.size() != 1)
    return emitError(module.getLoc())
           << "the module has " << candidates.size()
           << " public functions; name the one to run @model";
  return candidates.front();
}

static std::optional<std::string> getDtypeName(Type type) {
  if (type.isSignlessInteger(1))
    return "bool";
  if (type.isUnsignedInteger(8))
    return "uint8";
  if (type.isBF16())
    return "bfloat16";
  if (isa<Float16Type, Float32Type, Float64Type>(type))
    return "float" + std::to_string(type.getIntOrFloatBitWidth());
  for (unsigned width : {8, 16, 32, 64})
    if (type.isSignlessInteger(width))
      return "int" + std::to_string(width);
  return std::nullopt;
}

/// Describes the arguments or the results. `attrs` is null if none has any.
static FailureOr<std::vector<pdrt::TensorSpec>>
describeTensors(Location loc, StringRef role, TypeRange types,
                ArrayAttr attrs) {
  std::vector<pdrt::TensorSpec> specs;
  for (auto [index, type] : llvm::enumerate(types)) {
    std::string name = (role + "_" + Twine(index)).str();
    if (attrs)
      if (auto given = cast<DictionaryAttr>(attrs[index])
                           .getAs<StringAttr>(PdOpDialect::kNameAttrName))
        name = llvm::json::isUTF8(given) ? given.str()
                                         : llvm::json::fixUTF8(given);

    auto tensor = dyn_cast<RankedTensorType>(type);
    if (!tensor || tensor.getEncoding())
      return emitError(loc) << role << " '" << name
                            << "' must be a dense ranked tensor, not " << type;
    std::optional<std::string> dtype = getDtypeName(tensor.getElementType());
    if (!dtype)
      return emitError(loc)
             << role << " '" << name << "' has the unsupported element type "
             << tensor.getElementType();

    std::vector<int64_t> shape = tensor.getShape();
    std::replace(shape.begin(), shape.end(), ShapedType::kDynamic,
                 pdrt::TensorSpec::kDynamic);
    specs.push_back({name, makePrintable(name), std::move(shape),
                     std::move(*dtype),
                     llvm::divideCeil(tensor.getElementTypeBitWidth(), 8U)});
  }
  return specs;
}

FailureOr<pdrt::ModelSignature> pdop::readSignature(func::FuncOp entry) {
  Location loc = entry.getLoc();
  if (entry.getNumResults() == 0)
    return emitError(loc) << "@" << entry.getName()
                          << " returns nothing, so it is not a model";
  auto inputs = describeTensors(loc, "input", entry.getArgumentTypes(),
                                entry.getArgAttrsAttr());
  auto outputs = describeTensors(loc, "output", entry.getResultTypes(),
                                 entry.getResAttrsAttr());
  if (failed(inputs) || failed(outputs))
    return failure();

  // Outputs are returned by position, and Paddle does repeat their names.
  llvm::StringSet<> names;
  for (const pdrt::TensorSpec &input : *inputs)
    if (!names.insert(input.name).second)
      return emitError(loc) << "two inputs are named '" << input.name << "'";
  return pdrt::ModelSignature{std::move(*inputs), std::move(*outputs)};
}

static LogicalResult inlineIntoEntry(ModuleOp module, func::FuncOp entry) {
  for (auto function : module.getOps<func::FuncOp>())
    if (function != entry)
      function.setPrivate();

  PassManager passes(module.getContext());
  // An unused `main` goes first, or the entry would be inlined into it.
  passes.addPass(createSymbolDCEPass());
  // Simplifying is left to the pipeline.
  passes.addPass(createInlinerPass({}, [](OpPassManager &) {}));
  passes.addPass(createSymbolDCEPass());
  return passes.run(module);
}

FailureOr<func::FuncOp> pdop::isolateEntry(ModuleOp module) {
  FailureOr<func::FuncOp> entry = findEntry(module);
  // A fault in the signature is reported under the function's own name.
  if (failed(entry) || failed(readSignature(*entry)))
    return failure();

  // Under its own name, it could stand in for `main` or a function of libm.
  if (entry->getName() != kModelFunctionName &&
      failed(SymbolTable(module).rename(*entry, kModelFunctionName)))
    return entry->emitError("cannot rename the function to @model");
  entry->setPublic();
  if (!llvm::hasSingleElement(module.getOps()) &&
      failed(inlineIntoEntry(module, *entry)))
    return failure();
  return entry;
}
