//===- WeightBuffers.cpp - Weights for the runtime ------------------------===//

#include "WeightBuffers.h"

#include "PdOp/Dialect/Rt/Rt.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::pdop;

/// Returns the size in memory of a constant whose elements are laid out there
/// as they are in an attribute, booleans aside.
static FailureOr<int64_t> getConstantBytes(ShapedType type, Location loc) {
  Type element = type.getElementType();
  unsigned bits = element.isIndex()        ? IndexType::kInternalStorageBitWidth
                  : element.isIntOrFloat() ? element.getIntOrFloatBitWidth()
                                           : 0;
  if (!llvm::is_contained({1U, 8U, 16U, 32U, 64U}, bits))
    return emitError(loc) << "unsupported type of constant: " << type;

  int64_t bytes = llvm::divideCeil(bits, 8U);
  for (int64_t extent : type.getShape())
    if (extent < 0 || llvm::MulOverflow(bytes, extent, bytes))
      return emitError(loc) << "a constant of type " << type
                            << " has no size that fits 64 bits";
  return bytes;
}

static FailureOr<ArrayRef<char>>
getResourceData(DenseResourceElementsAttr resource, Location loc) {
  FailureOr<int64_t> bytes = getConstantBytes(resource.getType(), loc);
  if (failed(bytes))
    return failure();
  DenseResourceElementsHandle handle = resource.getRawHandle();
  const AsmResourceBlob *blob = handle.getBlob();
  if (!blob)
    return emitError(loc) << "weight '" << handle.getKey()
                          << "' has no data; was the module printed without "
                             "its resources?";
  if (blob->getData().size() != static_cast<size_t>(*bytes))
    return emitError(loc) << "weight '" << handle.getKey() << "' has "
                          << blob->getData().size() << " bytes, but "
                          << resource.getType() << " takes " << *bytes;
  return blob->getData();
}

LogicalResult pdop::checkResources(ModuleOp module) {
  WalkResult result = module.walk([](Operation *op) {
    return op->getAttrDictionary().walk(
        [&](DenseResourceElementsAttr resource) {
          return WalkResult(
              LogicalResult(getResourceData(resource, op->getLoc())));
        });
  });
  return failure(result.wasInterrupted());
}

static LogicalResult copyWeight(ElementsAttr weight, MutableArrayRef<char> to,
                                Location loc) {
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(weight)) {
    FailureOr<ArrayRef<char>> data = getResourceData(resource, loc);
    if (succeeded(data))
      llvm::copy(*data, to.begin());
    return data;
  }

  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(weight);
  if (!dense)
    return emitError(loc) << "a constant of type " << weight.getType()
                          << " is not dense";
  if (dense.getElementType().isInteger(1)) {
    llvm::copy(dense.getValues<bool>(), to.begin());
    return success();
  }
  // A splat holds one element, and is repeated.
  for (char *next = to.begin(); next != to.end();)
    next = llvm::copy(dense.getRawData(), next);
  return success();
}

FailureOr<std::vector<pdrt::Buffer>> pdop::takeWeights(ModuleOp module) {
  std::vector<pdrt::Buffer> buffers;
  auto weights =
      cast_if_present<ArrayAttr>(module->removeAttr(rt::kWeightsAttrName));
  if (!weights)
    return buffers;

  Location loc = module.getLoc();
  for (ElementsAttr weight : weights.getAsRange<ElementsAttr>()) {
    FailureOr<int64_t> bytes = getConstantBytes(weight.getShapedType(), loc);
    if (failed(bytes))
      return failure();
    buffers.push_back(pdrt::allocateBuffer(*bytes));
    auto *data = static_cast<char *>(buffers.back().get());
    if (!data)
      return emitError(loc)
             << "not enough memory for a constant of type " << weight.getType();
    if (failed(copyWeight(weight, {data, static_cast<size_t>(*bytes)}, loc)))
      return failure();
  }
  return buffers;
}
