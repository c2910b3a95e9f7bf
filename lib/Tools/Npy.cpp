//===- Npy.cpp - NumPy's .npy files ---------------------------------------===//
//
// A file holds a magic string, a version, the size of its header, the header,
// which is a Python dictionary, and then the elements.
//
//===----------------------------------------------------------------------===//

#include "Npy.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SwapByteOrder.h"

using namespace mlir;

namespace {
struct NpyHeader {
  RankedTensorType type;
  int64_t elementSize;
  bool isBigEndian;
  bool isFortranOrder;
};
} // namespace

/// Returns what the group in `pattern` matches in the value of `key`.
static std::optional<StringRef> matchField(StringRef header, StringRef key,
                                           StringRef pattern) {
  SmallVector<StringRef> groups;
  if (!llvm::Regex(("'" + key + "': *" + pattern).str()).match(header, &groups))
    return std::nullopt;
  return groups[1];
}

static Type getElementType(StringRef code, Builder builder) {
  return llvm::StringSwitch<Type>(code)
      .Case("b1", builder.getI1Type())
      .Case("i1", builder.getI8Type())
      .Case("u1", builder.getIntegerType(8, /*isSigned=*/false))
      .Case("i2", builder.getI16Type())
      .Case("i4", builder.getI32Type())
      .Case("i8", builder.getI64Type())
      .Case("f2", builder.getF16Type())
      .Case("f4", builder.getF32Type())
      .Case("f8", builder.getF64Type())
      // NumPy saves the bfloat16 of ml_dtypes as two raw bytes.
      .Case("V2", builder.getBF16Type())
      .Default({});
}

static llvm::Expected<NpyHeader> parseHeader(StringRef text,
                                             MLIRContext *context) {
  auto dtype = matchField(text, "descr", "'([<>|][^']+)'");
  auto order = matchField(text, "fortran_order", "(True|False)");
  auto extents = matchField(text, "shape", R"(\(([0-9, ]*)\))");
  if (!dtype || !order || !extents)
    return llvm::createStringError("the header describes no plain array");

  Type elementType = getElementType(dtype->drop_front(), Builder(context));
  if (!elementType)
    return llvm::createStringError("unsupported dtype '" + *dtype + "'");
  int64_t elementSize =
      llvm::divideCeil(elementType.getIntOrFloatBitWidth(), 8U);

  SmallVector<StringRef> words;
  llvm::SplitString(*extents, words, ", ");
  SmallVector<int64_t> shape(words.size());
  int64_t size = elementSize;
  for (auto [word, extent] : llvm::zip_equal(words, shape))
    if (word.getAsInteger(10, extent) ||
        llvm::MulOverflow(size, std::max<int64_t>(extent, 1), size))
      return llvm::createStringError("the array's size overflows 64 bits");

  return NpyHeader{RankedTensorType::get(shape, elementType), elementSize,
                   dtype->front() == '>', *order == "True"};
}

/// Returns the elements in row-major order and the host's byte order.
static std::vector<char> normalizeElements(StringRef data,
                                           const NpyHeader &header) {
  std::vector<char> elements;
  elements.reserve(data.size());
  ArrayRef<int64_t> shape = header.type.getShape();
  SmallVector<int64_t> strides = computeStrides(shape);
  for (int64_t i = 0, count = header.type.getNumElements(); i < count; ++i) {
    int64_t source = i;
    if (header.isFortranOrder) {
      source = 0;
      for (auto [extent, stride] : llvm::reverse(llvm::zip(shape, strides)))
        source = source * extent + i / stride % extent;
    }
    StringRef element =
        data.substr(source * header.elementSize, header.elementSize);
    if (header.isBigEndian == llvm::sys::IsBigEndianHost)
      llvm::append_range(elements, element);
    else
      llvm::append_range(elements, llvm::reverse(element));
  }
  return elements;
}

static llvm::Expected<DenseElementsAttr> parseNpy(StringRef file,
                                                  MLIRContext *context) {
  if (!file.consume_front("\x93NUMPY"))
    return llvm::createStringError("not a .npy file");

  llvm::DataExtractor data(file, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  llvm::DataExtractor::Cursor cursor(0);
  uint8_t majorVersion = data.getU8(cursor);
  data.skip(cursor, 1);
  StringRef text = data.getBytes(
      cursor, majorVersion == 1 ? data.getU16(cursor) : data.getU32(cursor));
  if (llvm::errorToBool(cursor.takeError()))
    return llvm::createStringError("the header is truncated");
  llvm::Expected<NpyHeader> header = parseHeader(text, context);
  if (!header)
    return header.takeError();

  StringRef body = file.drop_front(cursor.tell());
  size_t size = header->type.getNumElements() * header->elementSize;
  if (body.size() != size)
    return llvm::createStringError("expected " + Twine(size) +
                                   " bytes of data, but found " +
                                   Twine(body.size()));

  std::vector<char> elements = normalizeElements(body, *header);
  if (header->type.getElementType().isInteger(1))
    return DenseElementsAttr::get(
        header->type,
        llvm::map_to_vector(elements, [](char c) { return c != 0; }));
  return DenseElementsAttr::getFromRawBuffer(header->type, elements);
}

llvm::Expected<DenseElementsAttr> pdop::readNpyFile(StringRef path,
                                                    MLIRContext *context) {
  // A volatile file is read. A mapped one could be cut short under us.
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/true,
                                            /*IsVolatile=*/true);
  llvm::Expected<DenseElementsAttr> array =
      buffer ? parseNpy((*buffer)->getBuffer(), context)
             : llvm::errorCodeToError(buffer.getError());
  if (!array)
    return llvm::createStringError(path + ": " + toString(array.takeError()));
  return array;
}
