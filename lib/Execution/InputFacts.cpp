//===- InputFacts.cpp - What a user knows about the inputs ----------------===//

#include "PdOp/Execution/InputFacts.h"

#include "Entry.h"

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Dialect.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pdop;

static LogicalResult attachDims(func::FuncOp entry, unsigned number,
                                const pdrt::TensorSpec &input,
                                ArrayRef<DimSpec> specs) {
  auto refuse = [&] {
    return emitError(entry.getLoc())
           << "input '" << input.name << "' has shape "
           << pdrt::formatShape(input.shape);
  };
  if (specs.size() != input.shape.size())
    return refuse() << ", so it needs " << input.shape.size() << " dims, not "
                    << specs.size();

  Builder builder(entry.getContext());
  SmallVector<Attribute> dims;
  for (const DimSpec &spec : specs) {
    DimAttr dim = DimAttr::getChecked(
        [&] { return refuse() << ": "; }, builder.getContext(),
        spec.name.empty() ? StringAttr() : builder.getStringAttr(spec.name),
        spec.min, spec.max, spec.multipleOf);
    if (!dim)
      return failure();
    dims.push_back(dim);
  }
  entry.setArgAttr(number, PdOpDialect::kDimsAttrName,
                   builder.getArrayAttr(dims));
  return success();
}

/// Moves into the argument's type each extent that its facts fix.
static void narrowArgument(BlockArgument argument, ArrayAttr dims) {
  auto declared = cast<RankedTensorType>(argument.getType());
  SmallVector<int64_t> shape(declared.getShape());
  for (auto [extent, dim] : llvm::zip_equal(shape, dims.getAsRange<DimAttr>()))
    if (std::optional<int64_t> least = dim.getMin();
        least && least == dim.getMax())
      extent = *least;
  if (declared.getShape() == ArrayRef(shape))
    return;

  argument.setType(declared.clone(shape));
  // Users keep the type that they were verified with.
  auto builder = OpBuilder::atBlockBegin(argument.getOwner());
  auto widened =
      builder.create<tensor::CastOp>(argument.getLoc(), declared, argument);
  argument.replaceAllUsesExcept(widened, widened);
}

LogicalResult pdop::stateInputFacts(ModuleOp module, const InputFacts &facts) {
  if (facts.empty())
    return success();
  module.getContext()->loadDialect<PdOpDialect>();
  FailureOr<func::FuncOp> found = findEntry(module);
  if (failed(found))
    return failure();
  func::FuncOp entry = *found;
  FailureOr<pdrt::ModelSignature> signature = readSignature(entry);
  if (failed(signature))
    return failure();

  ArrayRef<pdrt::TensorSpec> inputs = signature->inputs;
  auto names = llvm::map_to_vector(
      inputs,
      [](const pdrt::TensorSpec &input) -> StringRef { return input.name; });
  for (const auto &[name, specs] : facts) {
    size_t number = llvm::find(names, name) - names.begin();
    if (number == names.size())
      return emitError(entry.getLoc())
             << "dims names '" << name << "', which is not among the inputs ("
             << llvm::join(names, ", ") << ")";
    if (failed(attachDims(entry, number, inputs[number], specs)))
      return failure();
  }

  FailureOr<ShapeTable> shapes = analyzeShapes(entry);
  if (failed(shapes))
    return failure();
  if (!entry.symbolKnownUseEmpty(module))
    return success();
  for (BlockArgument argument : entry.getArguments())
    if (auto dims = entry.getArgAttrOfType<ArrayAttr>(
            argument.getArgNumber(), PdOpDialect::kDimsAttrName))
      narrowArgument(argument, dims);
  entry.setType(entry.cloneTypeWith(entry.front().getArgumentTypes(),
                                    entry.getResultTypes()));

  // The first table does not know the casts that narrowing adds.
  shapes = analyzeShapes(entry);
  if (failed(shapes))
    return failure();
  refineResultTypes(entry, *shapes);
  return success();
}
