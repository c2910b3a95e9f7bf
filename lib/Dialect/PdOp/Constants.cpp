//===- Constants.cpp - Reading and making constants -----------------------===//

#include "PdOp/Dialect/PdOp/Constants.h"

#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"

#include <cstring>

using namespace mlir;
using namespace mlir::pdop;

/// Larger constants become resources, which are neither hashed nor uniqued.
constexpr int64_t kMaxInlineElements = 64;

static int64_t getElementBytes(ShapedType type) {
  return type.getElementTypeBitWidth() / 8;
}

std::optional<ConstantData> ConstantData::get(Attribute attribute) {
  auto elements = dyn_cast_if_present<ElementsAttr>(attribute);
  if (!elements || !elements.getElementType().isIntOrFloat() ||
      elements.getElementType().getIntOrFloatBitWidth() % 8 != 0)
    return std::nullopt;
  ShapedType type = elements.getShapedType();
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute))
    return ConstantData{type, dense.getRawData(), dense.isSplat()};
  auto resource = dyn_cast<DenseResourceElementsAttr>(attribute);
  AsmResourceBlob *blob =
      resource ? resource.getRawHandle().getBlob() : nullptr;
  if (!blob || static_cast<int64_t>(blob->getData().size()) !=
                   type.getNumElements() * getElementBytes(type))
    return std::nullopt;
  return ConstantData{type, blob->getData(), false};
}

SmallVector<int64_t> ConstantData::getStrides(ArrayRef<int64_t> shape) const {
  SmallVector<int64_t> strides(shape.size(), 0);
  int64_t stride = isSplat ? 0 : 1;
  for (auto [extent, result] : llvm::zip_first(llvm::reverse(type.getShape()),
                                               llvm::reverse(strides))) {
    result = extent == 1 ? 0 : stride;
    stride *= extent;
  }
  return strides;
}

ElementsAttr pdop::makeConstant(ShapedType type,
                                function_ref<void(char *)> fill) {
  AsmResourceBlob blob = HeapAsmResourceBlob::allocate(
      type.getNumElements() * getElementBytes(type), kResourceAlignment);
  fill(blob.getMutableData().data());
  if (type.getNumElements() <= kMaxInlineElements)
    return DenseElementsAttr::getFromRawBuffer(type, blob.getData());
  // MLIR finds a free name by counting up, which a common name makes quadratic.
  llvm::hash_code hash = llvm::hash_value(
      StringRef(blob.getData().data(), blob.getData().size()).take_front(256));
  return DenseResourceElementsAttr::get(
      type, "folded_" + llvm::utohexstr(static_cast<uint32_t>(hash), true),
      std::move(blob));
}

/// Calls `visit(position, offsets)` for each index of `shape` in order, with an
/// offset for each list of strides.
template <size_t Count, typename Visitor>
static void forEachOffset(ArrayRef<int64_t> shape,
                          std::array<ArrayRef<int64_t>, Count> strides,
                          Visitor visit) {
  // A row is the last axis that is not 1, and has a loop of its own.
  while (!shape.empty() && shape.back() == 1)
    shape = shape.drop_back();
  int64_t end = ShapedType::getNumElements(shape);
  int64_t length = 1;
  std::array<int64_t, Count> steps{};
  if (!shape.empty()) {
    length = shape.back();
    shape = shape.drop_back();
    for (size_t i = 0; i < Count; ++i)
      steps[i] = strides[i][shape.size()];
  }

  SmallVector<int64_t> index(shape.size(), 0);
  std::array<int64_t, Count> starts{};
  for (int64_t row = 0; row < end; row += length) {
    std::array<int64_t, Count> offsets = starts;
    for (int64_t position = row; position < row + length; ++position) {
      visit(position, offsets);
      for (size_t i = 0; i < Count; ++i)
        offsets[i] += steps[i];
    }
    for (size_t axis = shape.size(); axis-- > 0;) {
      bool wraps = ++index[axis] == shape[axis];
      for (size_t i = 0; i < Count; ++i)
        starts[i] += strides[i][axis] * (wraps ? 1 - shape[axis] : 1);
      if (!wraps)
        break;
      index[axis] = 0;
    }
  }
}

template <typename Word>
static void gatherWords(ArrayRef<char> source, char *destination,
                        ArrayRef<int64_t> shape, ArrayRef<int64_t> strides) {
  forEachOffset<1>(shape, {strides}, [=](int64_t position, auto offsets) {
    Word word = 0;
    if (size_t start = offsets[0] * sizeof(Word); start < source.size())
      std::memcpy(&word, source.data() + start, sizeof(Word));
    std::memcpy(destination + position * sizeof(Word), &word, sizeof(Word));
  });
}

void pdop::gatherBytes(const ConstantData &source, ArrayRef<int64_t> shape,
                       ArrayRef<int64_t> strides, char *destination) {
  constexpr std::array kGatherByWidth{
      gatherWords<uint8_t>, gatherWords<uint16_t>, gatherWords<uint32_t>,
      gatherWords<uint64_t>};
  SmallVector<int64_t> still(shape.size(), 0);
  kGatherByWidth[llvm::Log2_64(getElementBytes(source.type))](
      source.bytes, destination, shape, source.isSplat ? still : strides);
}

ElementsAttr pdop::gatherConstant(const ConstantData &source, ShapedType type,
                                  ArrayRef<int64_t> strides) {
  if (source.isSplat)
    return DenseElementsAttr::getFromRawBuffer(type, source.bytes);
  return makeConstant(type, [&](char *data) {
    gatherBytes(source, type.getShape(), strides, data);
  });
}

DenseElementsAttr pdop::makeSplat(ShapedType type, double value) {
  Type elementType = type.getElementType();
  // Half precision is reached through single, which may round twice.
  if (elementType.isF16() || elementType.isBF16())
    value = static_cast<float>(value);
  if (isa<FloatType>(elementType))
    return DenseElementsAttr::get(type, FloatAttr::get(elementType, value));
  if (elementType.isInteger(1))
    return DenseElementsAttr::get(type, value != 0);
  unsigned width = elementType.getIntOrFloatBitWidth();
  llvm::APSInt integer(std::max(width, 32U), /*isUnsigned=*/false);
  bool isExact = false;
  if (APFloat(value).convertToInteger(integer, APFloat::rmTowardZero,
                                      &isExact) == APFloat::opInvalidOp)
    integer = APInt::getSignedMinValue(integer.getBitWidth());
  return DenseElementsAttr::get(type, APInt(integer.trunc(width)));
}

OpFoldResult pdop::foldReshaping(Value input, Attribute constant,
                                 Type resultType) {
  auto type = cast<RankedTensorType>(resultType);
  if (!type.hasStaticShape())
    return {};
  if (input.getType() == type)
    return input;
  auto elements = dyn_cast_if_present<ElementsAttr>(constant);
  if (!elements || elements.getNumElements() != type.getNumElements())
    return {};
  if (auto dense = dyn_cast<DenseElementsAttr>(constant))
    return dense.reshape(type);
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(constant))
    return DenseResourceElementsAttr::get(type, resource.getRawHandle());
  return {};
}

template <typename Float>
static double readFloat(const ConstantData &data, int64_t offset) {
  Float value;
  std::memcpy(&value, data.bytes.data() + offset * sizeof(Float),
              sizeof(Float));
  return value;
}

bool ConstantData::holdsFloats() const {
  return isa<Float32Type, Float64Type>(type.getElementType());
}

double ConstantData::getFloat(int64_t offset) const {
  return type.getElementType().isF32() ? readFloat<float>(*this, offset)
                                       : readFloat<double>(*this, offset);
}

Attribute pdop::foldFloats(Attribute lhs, Attribute rhs, Type resultType,
                           function_ref<double(double, double)> compute) {
  auto type = cast<RankedTensorType>(resultType);
  std::optional<ConstantData> left = ConstantData::get(lhs);
  std::optional<ConstantData> right = ConstantData::get(rhs);
  if (!left || !right || !left->holdsFloats() || !right->holdsFloats() ||
      !type.hasStaticShape())
    return {};
  auto getReader = [](const ConstantData &data) {
    return [&data, isF32 = data.type.getElementType().isF32()](int64_t offset) {
      return isF32 ? readFloat<float>(data, offset)
                   : readFloat<double>(data, offset);
    };
  };
  auto readLeft = getReader(*left);
  auto readRight = getReader(*right);
  if (left->isSplat && right->isSplat && isa<FloatType>(type.getElementType()))
    return makeSplat(type, compute(readLeft(0), readRight(0)));

  // A result that is larger than its operands is cheaper to compute when
  // needed.
  int64_t stored = std::max(left->isSplat ? 1 : left->type.getNumElements(),
                            right->isSplat ? 1 : right->type.getNumElements());
  bool isF32 = type.getElementType().isF32();
  if (type.getNumElements() > std::max(stored, kMaxInlineElements) ||
      !(isF32 || type.getElementType().isF64()))
    return {};
  SmallVector<int64_t> leftStrides = left->getStrides(type.getShape());
  SmallVector<int64_t> rightStrides = right->getStrides(type.getShape());
  return makeConstant(type, [&](char *data) {
    forEachOffset<2>(type.getShape(), {leftStrides, rightStrides},
                     [&](int64_t position, auto offsets) {
                       double result =
                           compute(readLeft(offsets[0]), readRight(offsets[1]));
                       if (isF32)
                         reinterpret_cast<float *>(data)[position] =
                             static_cast<float>(result);
                       else
                         reinterpret_cast<double *>(data)[position] = result;
                     });
  });
}

SmallVector<int64_t> pdop::getConstantIntegers(Value list) {
  SmallVector<int64_t> values;
  for (const DimExpr &item :
       ShapeTable().getKnownContents(list).value_or(Dims()))
    values.push_back(item.getOffset());
  return values;
}

std::optional<SmallVector<double>> pdop::getConstantFloats(Value tensor) {
  Attribute constant;
  matchPattern(tensor, m_Constant(&constant));
  std::optional<ConstantData> data = ConstantData::get(constant);
  if (!data || !data->holdsFloats() ||
      data->type.getNumElements() > kMaxInlineElements)
    return std::nullopt;
  SmallVector<double> values;
  for (int64_t i = 0; i < data->type.getNumElements(); ++i)
    values.push_back(data->getFloat(data->isSplat ? 0 : i));
  return values;
}

Value pdop::buildIntegers(OpBuilder &builder, Location loc,
                          ArrayRef<int64_t> values) {
  return builder.create<FullIntArrayOp>(loc, builder.getI64ArrayAttr(values),
                                        TypeAttr::get(builder.getI64Type()));
}

int64_t pdop::permuteAxis(int64_t axis, Layout target) {
  return invertPermutationVector(
      getPermutationTo(target))[normalizeAxis(axis, 4)];
}

SmallVector<int64_t> pdop::permuteAxes(ArrayRef<int64_t> axes, Layout target) {
  SmallVector<int64_t> permuted;
  for (int64_t axis : axes)
    permuted.push_back(permuteAxis(axis, target));
  return permuted;
}

void pdop::permuteAxisOperand(OpBuilder &builder, OpOperand &axes,
                              Layout target) {
  SmallVector<int64_t> values =
      permuteAxes(getConstantIntegers(axes.get()), target);
  axes.set(buildIntegers(builder, axes.getOwner()->getLoc(), values));
}
