//===- Model.cpp - A model that is ready to run ---------------------------===//

#include "PdOp/Execution/Model.h"

#include "ObjectLoader.h"

#include "PdOp/Dialect/PdOp/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pdop;

Model::Model(CompiledModel compiled,
             std::shared_ptr<const pdrt::EntryPoint> entry, int threads,
             int64_t memoryLimit)
    : compiled(std::move(compiled)), entry(std::move(entry)),
      session(this->compiled.weights, threads, memoryLimit) {}

llvm::Expected<std::unique_ptr<Model>>
Model::load(CompiledModel compiled, int threads, int64_t memoryLimit) {
  if (llvm::Error error = compiled.cpu.checkRunsOnHost())
    return error;
  auto entry = loadObjects(compiled.objects, compiled.entrySymbol);
  if (!entry)
    return entry.takeError();
  return std::unique_ptr<Model>(
      new Model(std::move(compiled), std::move(*entry), threads, memoryLimit));
}

static llvm::Error checkInputShape(const TensorSpec &spec,
                                   ArrayRef<int64_t> shape) {
  auto mismatch = [&](const Twine &detail) {
    return llvm::createStringError("input '" + makePrintable(spec.name) +
                                   "' must have shape " +
                                   formatShape(spec.shape) + ", not " +
                                   formatShape(shape) + ": " + detail);
  };
  if (shape.size() != spec.shape.size())
    return mismatch("its rank must be " + Twine(spec.shape.size()));
  for (auto [axis, expected, actual] : llvm::enumerate(spec.shape, shape)) {
    if (actual < 0)
      return mismatch("axis " + Twine(axis) + " is negative");
    if (expected != TensorSpec::kDynamic && expected != actual)
      return mismatch("axis " + Twine(axis) + " must be " + Twine(expected));
  }
  return llvm::Error::success();
}

llvm::Expected<pdrt::RunResult>
Model::run(const std::vector<pdrt::Input> &inputs,
           const pdrt::RunOptions &options) const {
  const Signature &signature = getSignature();
  for (auto [spec, input] : llvm::zip_equal(signature.inputs, inputs))
    if (llvm::Error error = checkInputShape(spec, input.shape))
      return error;

  pdrt::RunResult result = session.run(*entry, inputs, options);
  if (!result.error)
    return result;

  // The code knows which layer failed, but the cause is usually an input's
  // size.
  SmallVector<std::string> shapes;
  for (auto [spec, input] : llvm::zip_equal(signature.inputs, inputs))
    shapes.push_back("input '" + makePrintable(spec.name) + "' has shape " +
                     formatShape(input.shape));
  if (!shapes.empty())
    *result.error += " (" + llvm::join(shapes, "; ") + ")";
  return llvm::createStringError(*result.error);
}
