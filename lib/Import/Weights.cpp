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
#include "PdOp/Import/FileReader.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FormatVariadic.h"

#include <numeric>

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
      elementType = getStoredTypeForCode(value, context);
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

static uint64_t countBytes(RankedTensorType type) {
  return type.getNumElements() *
         llvm::divideCeil(type.getElementTypeBitWidth(), 8U);
}

/// Paddle 2's quantisation leaves the recorded types as they were. It stores
/// weights as integers, and scales with other extents of 1.
static bool mayBeStoredAs(RankedTensorType recorded, RankedTensorType stored) {
  auto squeeze = [](RankedTensorType type) {
    SmallVector<int64_t> shape(type.getShape());
    llvm::erase(shape, 1);
    return shape;
  };
  Type element = recorded.getElementType();
  return (stored.getElementType() == element ||
          (element.isF32() && stored.getElementType().isSignlessInteger(8))) &&
         (succeeded(
              verifyCompatibleShape(recorded.getShape(), stored.getShape())) ||
          squeeze(recorded) == squeeze(stored));
}

/// Returns the size of the header with which `start` begins. The file has
/// `bytesLeft` from there, and ends at `fileSize`. Makes `expected` the
/// record's own type.
static llvm::Expected<uint64_t> checkRecordHeader(StringRef start,
                                                  uint64_t bytesLeft,
                                                  uint64_t fileSize,
                                                  RankedTensorType &expected) {
  if (start.empty())
    return llvm::createStringError(
        "the file ends before it; it is truncated, or from another model");
  auto makeTruncationError = [&] {
    return llvm::createStringError("the file is truncated at byte " +
                                   Twine(fileSize));
  };

  llvm::DataExtractor data(start, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  llvm::DataExtractor::Cursor cursor(0);
  uint32_t recordVersion = data.getU32(cursor);
  uint64_t levels = data.getU64(cursor);
  for (uint64_t level = 0; cursor && level < levels; ++level)
    data.skip(cursor, data.getU64(cursor));
  uint32_t tensorVersion = data.getU32(cursor);
  StringRef descriptor = data.getBytes(cursor, data.getU32(cursor));
  bool endsEarly = llvm::errorToBool(cursor.takeError());
  if (recordVersion != 0 || tensorVersion != 0 ||
      (endsEarly && start.size() < bytesLeft))
    return llvm::createStringError("this is not a tensor record; the file is "
                                   "damaged, or in another format");
  if (endsEarly)
    return makeTruncationError();

  RankedTensorType found =
      parseTensorDescriptor(descriptor, expected.getContext());
  if (!found)
    return llvm::createStringError(
        "the record's type is damaged or unsupported");
  if (!mayBeStoredAs(expected, found))
    return llvm::createStringError(
        llvm::formatv("the program expects {0}, but the file holds {1}; are "
                      "these another model's weights?",
                      Type(expected), Type(found)));
  expected = found;
  // The file's own extents could overflow a product of integers.
  double elements = std::accumulate(
      found.getShape().begin(), found.getShape().end(), 1.0,
      [](double product, int64_t extent) {
        return product * static_cast<double>(std::max<int64_t>(extent, 1));
      });
  if (elements > 0x1p59 || countBytes(found) > bytesLeft - cursor.tell())
    return makeTruncationError();
  return cursor.tell();
}

/// MLIR 19 prints a resource's key as it is, but parses only an identifier. It
/// does make equal keys unique.
static std::string getResourceKey(StringRef name) {
  std::string key = name.empty() || !llvm::isAlpha(name.front()) ? "_" : "";
  for (char c : name)
    key += llvm::isAlnum(c) || c == '.' ? c : '_';
  return key;
}

static llvm::Expected<ElementsAttr> readElements(const FileReader &reader,
                                                 uint64_t offset,
                                                 StringRef name,
                                                 RankedTensorType type) {
  // An empty resource loses its alignment when it is parsed.
  if (type.getNumElements() == 0)
    return DenseElementsAttr::get(type, ArrayRef<Attribute>());
  AsmResourceBlob blob =
      HeapAsmResourceBlob::allocate(countBytes(type), kResourceAlignment);
  if (llvm::Error error = reader.read(offset, blob.getMutableData()))
    return error;
  if (type.getElementType().isInteger(1))
    return DenseElementsAttr::get(
        type,
        llvm::map_to_vector(blob.getData(), [](char c) { return c != 0; }));
  return DenseResourceElementsAttr::get(type, getResourceKey(name),
                                        std::move(blob));
}

llvm::Error pdop::loadWeights(const ModelFile &file,
                              const StoredParameters &parameters) {
  // A parameter has no levels of detail, and a descriptor of a few bytes.
  constexpr uint64_t kMostHeaderBytes = 16 << 10;
  std::unique_ptr<FileReader> reader;
  if (llvm::Error error =
          FileReader::open(file, FileKind::Weights).moveInto(reader))
    return llvm::createStringError("cannot read the model's weights: " +
                                   toString(std::move(error)));

  uint64_t size = reader->getSize();
  uint64_t offset = 0;
  SmallVector<char> start;
  for (const auto &[name, parameter] : parameters) {
    start.resize_for_overwrite(std::min(size - offset, kMostHeaderBytes));
    if (llvm::Error error = reader->read(offset, start))
      return error;
    RankedTensorType type = parameter.type;
    llvm::Expected<uint64_t> headerBytes = checkRecordHeader(
        {start.data(), start.size()}, size - offset, size, type);
    if (!headerBytes)
      return makeFileError(file.path, "parameter '" + name + "' at byte " +
                                          Twine(offset) + ": " +
                                          toString(headerBytes.takeError()));
    offset += *headerBytes;
    if (!parameter.ops.empty()) {
      llvm::Expected<ElementsAttr> value =
          readElements(*reader, offset, name, type);
      if (!value)
        return value.takeError();
      for (Operation *op : parameter.ops) {
        op->setAttr("value", *value);
        op->getResult(0).setType(type);
      }
    }
    offset += countBytes(type);
  }

  if (offset != size)
    return makeFileError(file.path, "the program's parameters end at byte " +
                                        Twine(offset) + " of " + Twine(size) +
                                        "; are these another model's weights?");
  return llvm::Error::success();
}
