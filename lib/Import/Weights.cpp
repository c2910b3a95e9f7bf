//===- Weights.cpp - The .pdiparams file ----------------------------------===//
//
// The file is a run of little-endian records, one for each parameter:
//
//   u32 version, u64 level count, {u64 size, bytes} for each level of detail,
//   u32 version, u32 size, a protobuf TensorDesc of that size, the elements
//
//===----------------------------------------------------------------------===//

#include "Weights.h"

#include "Limits.h"
#include "Types.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Import/ModelFiles.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pdop;

/// Returns null if the descriptor is damaged or has an unknown element type.
static RankedTensorType parseTensorDescriptor(StringRef bytes,
                                              MLIRContext *context) {
  constexpr uint8_t elementTypeField = 0x08;
  constexpr uint8_t extentField = 0x10;

  llvm::DataExtractor data(bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  llvm::DataExtractor::Cursor cursor(0);
  Type elementType;
  SmallVector<int64_t> shape;
  bool isValid = true;
  while (cursor && isValid && !data.eof(cursor)) {
    uint8_t field = data.getU8(cursor);
    uint64_t value = data.getULEB128(cursor);
    if (field == elementTypeField)
      elementType = getElementTypeForCode(value, context);
    else if (field == extentField && llvm::isUInt<63>(value) &&
             shape.size() < kMaxImportedRank)
      shape.push_back(static_cast<int64_t>(value));
    else
      isValid = false;
  }
  if (llvm::errorToBool(cursor.takeError()) || !isValid || !elementType)
    return {};
  return RankedTensorType::get(shape, elementType);
}

/// Returns the elements of the record at `offset`, and moves past it.
static llvm::Expected<StringRef> readRecord(StringRef file, uint64_t &offset,
                                            RankedTensorType expected) {
  if (offset == file.size())
    return llvm::createStringError(
        "the file ends before it; it is truncated, or from another model");
  auto makeTruncationError = [&] {
    return llvm::createStringError("the file is truncated at byte " +
                                   Twine(file.size()));
  };

  llvm::DataExtractor data(file, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  llvm::DataExtractor::Cursor cursor(offset);
  uint32_t recordVersion = data.getU32(cursor);
  uint64_t levels = data.getU64(cursor);
  for (uint64_t level = 0; cursor && level < levels; ++level)
    data.skip(cursor, data.getU64(cursor));
  uint32_t tensorVersion = data.getU32(cursor);
  StringRef descriptor = data.getBytes(cursor, data.getU32(cursor));
  bool isTruncated = llvm::errorToBool(cursor.takeError());
  if (recordVersion != 0 || tensorVersion != 0)
    return llvm::createStringError("this is not a tensor record; the file is "
                                   "damaged, or in another format");
  if (isTruncated)
    return makeTruncationError();

  RankedTensorType found =
      parseTensorDescriptor(descriptor, expected.getContext());
  if (!found)
    return llvm::createStringError(
        "the record's type is damaged or unsupported");
  if (found != expected)
    return llvm::createStringError(
        llvm::formatv("the program expects {0}, but the file holds {1}; are "
                      "these another model's weights?",
                      Type(expected), Type(found)));

  uint64_t size = expected.getNumElements() *
                  llvm::divideCeil(expected.getElementTypeBitWidth(), 8U);
  StringRef elements = file.substr(cursor.tell(), size);
  if (elements.size() != size)
    return makeTruncationError();
  offset = cursor.tell() + size;
  return elements;
}

/// MLIR 19 prints a resource's key as it is, but parses only an identifier. It
/// does make equal keys unique.
static std::string getResourceKey(StringRef name) {
  std::string key = name.empty() || !llvm::isAlpha(name.front()) ? "_" : "";
  for (char c : name)
    key += llvm::isAlnum(c) || c == '.' ? c : '_';
  return key;
}

static ElementsAttr copyElements(StringRef name, RankedTensorType type,
                                 StringRef elements) {
  if (type.getElementType().isInteger(1))
    return DenseElementsAttr::get(
        type, llvm::map_to_vector(elements, [](char c) { return c != 0; }));
  // An empty resource loses its alignment when it is parsed.
  if (elements.empty())
    return DenseElementsAttr::get(type, ArrayRef<Attribute>());
  return DenseResourceElementsAttr::get(
      type, getResourceKey(name),
      HeapAsmResourceBlob::allocateAndCopyWithAlign(
          {elements.data(), elements.size()}, kResourceAlignment));
}

llvm::Error pdop::loadWeights(StringRef path,
                              const StoredParameters &parameters) {
  auto buffer = readModelFile(path, FileKind::Weights);
  if (!buffer)
    return llvm::createStringError("cannot read the model's weights: " +
                                   toString(buffer.takeError()));
  StringRef file = (*buffer)->getBuffer();

  uint64_t offset = 0;
  for (const auto &[name, parameter] : parameters) {
    llvm::Expected<StringRef> elements =
        readRecord(file, offset, parameter.type);
    if (!elements)
      return makeFileError(path, "parameter '" + name + "' at byte " +
                                     Twine(offset) + ": " +
                                     toString(elements.takeError()));
    if (parameter.ops.empty())
      continue;
    ElementsAttr value = copyElements(name, parameter.type, *elements);
    for (Operation *op : parameter.ops)
      op->setAttr("value", value);
  }

  if (offset != file.size())
    return makeFileError(path, "the program's parameters end at byte " +
                                   Twine(offset) + " of " + Twine(file.size()) +
                                   "; are these another model's weights?");
  return llvm::Error::success();
}
