//===- EncodeWeights.cpp - Weights as narrow integers ---------------------===//

#include "Encoding.h"
#include "llvm/Support/Endian.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

static float readWeight(const ConstantData &weights, int64_t offset) {
  return llvm::support::endian::read<float, llvm::endianness::native>(
      &weights.bytes[offset * sizeof(float)]);
}

/// `std::rint` is a library call, unless the build assumes SSE4.1.
static float roundSmall(float number) { return number + kRounder - kRounder; }

bool pdop::canEncodeWeights(const ConstantData &weights, bool isExact) {
  // A sum times the step of a larger weight could overflow.
  constexpr float kLargestWeight = 0x1p90;
  return llvm::all_of(llvm::seq(weights.type.getNumElements()), [&](int64_t i) {
    float weight = readWeight(weights, i);
    return isExact ? weight >= INT8_MIN && weight <= INT8_MAX &&
                         weight == roundSmall(weight)
                   : std::abs(weight) <= kLargestWeight;
  });
}

namespace {

/// Weights as blocks of rows, whose columns are each summed.
class WeightEncoder {
public:
  WeightEncoder(const ConstantData &weights, int64_t axis, Encoding encoding)
      : weights(weights), encoding(encoding), shape(weights.type.getShape()),
        axis(axis), depth(shape[axis]),
        blocks(ShapedType::getNumElements(shape.take_front(axis))),
        width(ShapedType::getNumElements(shape.drop_front(axis + 1))),
        steps(blocks * width, 1), starts(blocks * width) {}

  Encoded<ElementsAttr> encode();

private:
  void chooseSteps(int64_t block);
  void writeWords(int64_t block, uint32_t *words);
  ShapedType getType(int64_t extent, Type element) const {
    SmallVector<int64_t> extents(shape);
    extents[axis] = extent;
    return RankedTensorType::get(extents, element);
  }
  float read(int64_t block, int64_t row, int64_t column) const {
    return readWeight(weights, (block * depth + row) * width + column);
  }

  const ConstantData &weights;
  Encoding encoding;
  ArrayRef<int64_t> shape;
  int64_t axis;
  int64_t depth;
  int64_t blocks;
  int64_t width;
  std::vector<float> steps;
  std::vector<int32_t> starts;
};

} // namespace

void WeightEncoder::chooseSteps(int64_t block) {
  SmallVector<double> squares(width);
  SmallVector<double> largest(width);
  for (int64_t row = 0; row < depth; ++row) {
    for (int64_t column = 0; column < width; ++column) {
      double weight = read(block, row, column);
      squares[column] += weight * weight;
      largest[column] = std::max(largest[column], std::abs(weight));
    }
  }
  for (int64_t column = 0; column < width; ++column)
    steps[block * width + column] = static_cast<float>(std::max<double>(
        {std::sqrt(squares[column]) / kColumnNorm, largest[column] / INT16_MAX,
         std::numeric_limits<float>::min()}));
}

void WeightEncoder::writeWords(int64_t block, uint32_t *words) {
  int64_t count = depth / encoding.parts;
  int64_t bits = 32 / encoding.parts;
  uint32_t mask = llvm::maskTrailingOnes<uint32_t>(bits);
  std::fill_n(words, count * width, 0);
  for (int64_t part = 0; part < encoding.parts; ++part) {
    for (int64_t row = 0; row < count; ++row) {
      for (int64_t column = 0; column < width; ++column) {
        auto number = static_cast<int32_t>(
            roundSmall(read(block, part * count + row, column) /
                       steps[block * width + column]));
        words[row * width + column] |= (number & mask) << part * bits;
        starts[block * width + column] -= number * encoding.offset;
      }
    }
  }
}

Encoded<ElementsAttr> WeightEncoder::encode() {
  Builder builder(weights.type.getContext());
  int64_t count = depth / encoding.parts;
  Encoded<ElementsAttr> encoded;
  encoded.words =
      makeConstant(getType(count, builder.getI32Type()), [&](char *data) {
        for (int64_t block = 0; block < blocks; ++block) {
          if (!encoding.isExact)
            chooseSteps(block);
          writeWords(block, reinterpret_cast<uint32_t *>(data) +
                                block * count * width);
        }
      });
  if (!encoding.isExact)
    encoded.steps =
        makeConstant(getType(1, builder.getF32Type()), [&](char *data) {
          llvm::copy(steps, reinterpret_cast<float *>(data));
        });
  if (encoding.offset != 0)
    encoded.starts =
        makeConstant(getType(1, builder.getI32Type()), [&](char *data) {
          llvm::copy(starts, reinterpret_cast<int32_t *>(data));
        });
  return encoded;
}

Encoded<ElementsAttr> pdop::encodeWeights(const ConstantData &weights,
                                          int64_t axis, Encoding encoding) {
  return WeightEncoder(weights, axis, encoding).encode();
}
