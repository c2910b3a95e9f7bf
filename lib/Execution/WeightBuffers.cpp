//===- WeightBuffers.cpp - Weights for the runtime ------------------------===//

#include "WeightBuffers.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Runtime/Host.h"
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

namespace {

/// An item of `rt::kWeightsAttrName`.
struct Weight {
  explicit Weight(Attribute item);

  ElementsAttr value;
  ShapedType type;
  DenseI64ArrayAttr strides;
};

} // namespace

Weight::Weight(Attribute item) {
  auto parts = dyn_cast<ArrayAttr>(item);
  value = cast<ElementsAttr>(parts ? parts[0] : item);
  type = value.getShapedType();
  if (!parts)
    return;
  type = type.clone(cast<DenseI64ArrayAttr>(parts[1]).asArrayRef());
  strides = cast<DenseI64ArrayAttr>(parts[2]);
}

static AsmResourceBlob *findBlob(ElementsAttr value) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(value);
  return resource ? resource.getRawHandle().getBlob() : nullptr;
}

/// Frees each source after its last use, so that the weights never exist twice.
static LogicalResult moveWeights(ArrayRef<Weight> sources,
                                 ArrayRef<size_t> sizes, pdrt::Weights &weights,
                                 Location loc) {
  constexpr size_t kBytesBetweenTrims = 16 << 20;
  DenseMap<AsmResourceBlob *, int64_t> uses;
  for (const Weight &source : sources)
    ++uses[findBlob(source.value)];
  size_t untrimmed = 0;
  for (auto [source, offset, size] :
       llvm::zip_equal(sources, weights.offsets, sizes)) {
    char *place = reinterpret_cast<char *>(weights.pages.get()) + offset;
    std::optional<ConstantData> data = ConstantData::get(source.value);
    if (data && source.strides)
      gatherBytes(*data, source.type.getShape(), source.strides, place);
    else if (failed(copyWeight(source.value, {place, size}, loc)))
      return failure();
    if (AsmResourceBlob *blob = findBlob(source.value);
        blob && --uses[blob] == 0)
      *blob = AsmResourceBlob();
    if ((untrimmed += size) >= kBytesBetweenTrims) {
      pdrt::returnFreedMemory();
      untrimmed = 0;
    }
  }
  return success();
}

FailureOr<pdrt::Weights> pdop::takeWeights(ModuleOp module) {
  SmallVector<Weight> sources;
  if (Attribute list = module->removeAttr(rt::kWeightsAttrName))
    for (Attribute item : cast<ArrayAttr>(list))
      sources.emplace_back(item);

  Location loc = module.getLoc();
  pdrt::Weights weights;
  SmallVector<size_t> sizes;
  // These cost a file nothing, and are spelled out here.
  constexpr int64_t kMaxSplatBytes = int64_t{1} << 30;
  int64_t splatRoom = kMaxSplatBytes;
  for (const auto &[value, type, strides] : sources) {
    FailureOr<int64_t> bytes = getConstantBytes(type, loc);
    if (failed(bytes))
      return failure();
    if (isa<SplatElementsAttr>(value) && (splatRoom -= *bytes) < 0)
      return emitError(loc) << "with a " << value.getType()
                            << ", the constants that repeat one value are over "
                               "the limit of 1 GiB";
    sizes.push_back(*bytes);
    weights.offsets.push_back(weights.bytes);
    uint64_t end = llvm::SaturatingAdd<uint64_t>(
        weights.bytes,
        llvm::alignTo(std::max<int64_t>(*bytes, 1), pdrt::kAlignment));
    weights.bytes = static_cast<int64_t>(std::min<uint64_t>(end, INT64_MAX));
  }

  weights.pages = pdrt::allocatePages(weights.bytes);
  if (!weights.pages)
    return emitError(loc) << "not enough memory for " << weights.bytes
                          << " bytes of constants";
  if (failed(moveWeights(sources, sizes, weights, loc)))
    return failure();
  return weights;
}
