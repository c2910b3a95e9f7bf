//===- MainFunction.cpp - A main for mlir-cpu-runner ----------------------===//

#include "MainFunction.h"

#include "Npy.h"

#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Import/Import.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pdop;

static SmallVector<std::string> getInputNames(func::FuncOp model) {
  SmallVector<std::string> names;
  for (unsigned i = 0; i < model.getNumArguments(); ++i) {
    auto name =
        model.getArgAttrOfType<StringAttr>(i, PdOpDialect::kNameAttrName);
    names.push_back(name ? name.str() : "input_" + std::to_string(i));
  }
  return names;
}

/// Returns one array for each of the model's arguments.
static llvm::Expected<SmallVector<DenseElementsAttr>>
readInputs(func::FuncOp model, ArrayRef<std::string> inputs) {
  SmallVector<std::string> names = getInputNames(model);
  SmallVector<DenseElementsAttr> arrays(names.size());
  for (StringRef input : inputs) {
    auto [name, path] = input.split('=');
    if (path.empty())
      return llvm::createStringError("--main-input takes NAME=FILE.npy, not '" +
                                     input + "'");
    size_t index = llvm::find(names, name) - names.begin();
    if (index == names.size())
      return llvm::createStringError(
          "the model has no input '" + name +
          "'; its inputs are: " + llvm::join(names, ", "));
    if (arrays[index])
      return llvm::createStringError("input '" + name + "' is given twice");

    llvm::Expected<DenseElementsAttr> array =
        readNpyFile(path, model.getContext());
    if (!array)
      return array.takeError();
    Type expected = model.getArgumentTypes()[index];
    Type found = array->getType();
    if (!tensor::CastOp::areCastCompatible(found, expected))
      return llvm::createStringError(
          llvm::formatv("input '{0}' must be {1}, but {2} holds {3}", name,
                        expected, path, found));
    arrays[index] = *array;
  }

  for (auto [name, array] : llvm::zip_equal(names, arrays))
    if (!array)
      return llvm::createStringError("input '" + name + "' is missing");
  return arrays;
}

/// Declares the runtime's function that prints tensors of `elementType`.
static func::FuncOp getOrDeclarePrinter(ModuleOp module, Type elementType) {
  std::string suffix = elementType.isUnsignedInteger(8)
                           ? "u8"
                           : llvm::formatv("{0}", elementType).str();
  std::string name = "pdrtPrint" + StringRef(suffix).upper();
  if (auto printer = module.lookupSymbol<func::FuncOp>(name))
    return printer;

  auto builder = OpBuilder::atBlockEnd(module.getBody());
  auto printer = builder.create<func::FuncOp>(
      module.getLoc(), name,
      builder.getFunctionType(UnrankedTensorType::get(elementType), {}));
  printer.setPrivate();
  printer->setAttr("llvm.emit_c_interface", builder.getUnitAttr());
  return printer;
}

llvm::Error pdop::addMainFunction(ModuleOp module,
                                  ArrayRef<std::string> inputs) {
  auto model = module.lookupSymbol<func::FuncOp>(kModelFunctionName);
  if (!model || module.lookupSymbol("main") ||
      !llvm::all_of(model.getResultTypes(), llvm::IsaPred<RankedTensorType>))
    return llvm::createStringError("--main-input needs a module with a @model "
                                   "that returns tensors, and no @main");
  auto arrays = readInputs(model, inputs);
  if (!arrays)
    return arrays.takeError();

  module.getContext()
      ->loadDialect<arith::ArithDialect, tensor::TensorDialect>();
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  auto main =
      builder.create<func::FuncOp>("main", builder.getFunctionType({}, {}));
  builder.setInsertionPointToStart(main.addEntryBlock());
  auto castTo = [&](Type type, Value value) -> Value {
    if (value.getType() == type)
      return value;
    return builder.create<tensor::CastOp>(type, value);
  };

  SmallVector<Value> arguments;
  for (auto [type, array] : llvm::zip_equal(model.getArgumentTypes(), *arrays))
    arguments.push_back(castTo(type, builder.create<arith::ConstantOp>(array)));
  auto call = builder.create<func::CallOp>(model, arguments);
  for (Value result : call.getResults()) {
    func::FuncOp printer = getOrDeclarePrinter(
        module, cast<TensorType>(result.getType()).getElementType());
    builder.create<func::CallOp>(printer,
                                 castTo(printer.getArgumentTypes()[0], result));
  }
  builder.create<func::ReturnOp>();
  return llvm::Error::success();
}
