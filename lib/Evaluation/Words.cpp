//===- Words.cpp - Scalars and tensors in the interpreter -----------------===//

#include "Words.h"

#include "PdOp/Dialect/PdOp/Constants.h"

#include <cstring>

using namespace mlir;
using namespace mlir::pdop;

static unsigned getWordWidth(Type type) {
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

static Word fromBits(uint64_t bits, Type type) {
  Word word{};
  if (type.isF32())
    word.real = llvm::bit_cast<float>(static_cast<uint32_t>(bits));
  else if (auto real = dyn_cast<FloatType>(type))
    word.real = APFloat(real.getFloatSemantics(), APInt(real.getWidth(), bits))
                    .convertToDouble();
  else
    word.integer = llvm::SignExtend64(bits, getWordWidth(type));
  return word;
}

static uint64_t toBits(Word word, Type type) {
  if (type.isF32())
    return llvm::bit_cast<uint32_t>(static_cast<float>(word.real));
  auto real = dyn_cast<FloatType>(type);
  if (!real)
    return word.integer & llvm::maskTrailingOnes<uint64_t>(getWordWidth(type));
  APFloat number(word.real);
  bool losesInfo = false;
  number.convert(real.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                 &losesInfo);
  return number.bitcastToAPInt().getZExtValue();
}

Word pdop::narrowWord(Word word, Type type) {
  return fromBits(toBits(word, type), type);
}

Word pdop::toWord(Attribute scalar) {
  if (auto real = dyn_cast<FloatAttr>(scalar))
    return fromBits(real.getValue().bitcastToAPInt().getZExtValue(),
                    real.getType());
  return {cast<IntegerAttr>(scalar).getValue().getSExtValue()};
}

TypedAttr pdop::toAttribute(Word word, Type type) {
  APInt bits(getWordWidth(type), toBits(word, type));
  if (auto real = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat(real.getFloatSemantics(), bits));
  return IntegerAttr::get(type, bits);
}

bool pdop::readWords(ElementsAttr constant, MutableArrayRef<Word> words) {
  Type type = constant.getElementType();
  if (auto flags = dyn_cast<DenseElementsAttr>(constant);
      flags && type.isInteger(1)) {
    for (auto [word, flag] : llvm::zip_equal(words, flags.getValues<bool>()))
      word.integer = flag ? -1 : 0;
    return true;
  }
  std::optional<ConstantData> data = ConstantData::get(constant);
  if (!data)
    return false;
  size_t bytes = getWordWidth(type) / 8;
  for (auto [i, word] : llvm::enumerate(words)) {
    uint64_t bits = 0;
    std::memcpy(&bits, &data->bytes[data->isSplat ? 0 : i * bytes], bytes);
    word = fromBits(bits, type);
  }
  return true;
}

ElementsAttr pdop::writeWords(ArrayRef<Word> words, ShapedType type) {
  Type element = type.getElementType();
  if (element.isInteger(1))
    return DenseElementsAttr::get(
        type, llvm::map_to_vector(words,
                                  [](Word flag) { return flag.integer != 0; }));
  auto isFirst = [&](Word word) {
    return word.integer == words.front().integer;
  };
  if (!words.empty() && llvm::all_of(words, isFirst))
    return DenseElementsAttr::get(
        type, Attribute(toAttribute(words.front(), element)));
  size_t bytes = getWordWidth(element) / 8;
  return makeConstant(type, [&](char *data) {
    for (auto [i, word] : llvm::enumerate(words)) {
      uint64_t bits = toBits(word, element);
      std::memcpy(data + i * bytes, &bits, bytes);
    }
  });
}
