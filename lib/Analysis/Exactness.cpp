//===- Exactness.cpp - Which sums can be exact ----------------------------===//

#include "PdOp/Analysis/Exactness.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/Endian.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

/// The greatest power of two that divides a finite number other than 0.
static double getLowestBit(double number) {
  constexpr int kDigits = std::numeric_limits<double>::digits;
  int exponent = 0;
  auto digits = static_cast<uint64_t>(
      std::ldexp(std::frexp(std::abs(number), &exponent), kDigits));
  return std::ldexp(1.0, exponent - kDigits + llvm::countr_zero(digits));
}

static double readWeight(const ConstantData &data, int64_t offset) {
  if (data.holdsFloats())
    return data.getFloat(offset);
  APInt bits(16, llvm::support::endian::read16le(&data.bytes[offset * 2]));
  return APFloat(
             cast<FloatType>(data.type.getElementType()).getFloatSemantics(),
             bits)
      .convertToDouble();
}

namespace {

/// What some of the weights of one output channel show.
class ChannelWeights {
public:
  /// A 16-bit float holds only small multiples of any one power of two.
  explicit ChannelWeights(bool areHalves)
      : largestSmallMultiple(areHalves ? 0x1p4 : 0x1p8),
        largestExactTotal(areHalves ? 0x1p8 : 0x1p20) {}

  void add(double weight) {
    if (weight == 0 || !std::isfinite(weight))
      return;
    ++count;
    total += std::abs(weight);
    largest = std::max(largest, std::abs(weight));
    unit = std::min(unit, getLowestBit(weight));
  }

  bool isAlive() const { return largest > kDeadWeight; }

  /// Further weights cannot make this false again.
  bool isInexact() const {
    return count > 1 && largest > largestSmallMultiple * unit &&
           total > largestExactTotal * unit;
  }

private:
  double largestSmallMultiple;
  double largestExactTotal;
  int64_t count = 0;
  double total = 0;
  double largest = 0;
  double unit = std::numeric_limits<double>::infinity();
};

} // namespace

bool pdop::hasInexactSums(LinearOpInterface op) {
  Attribute constant;
  matchPattern(op->getOperand(1), m_Constant(&constant));
  std::optional<ConstantData> data = ConstantData::get(constant);
  if (!data || data->isSplat || data->bytes.empty() ||
      !isa<FloatType>(data->type.getElementType()))
    return false;

  int64_t channels = 1;
  int64_t run = 1;
  if (std::optional<ChannelAxes> axes = op.getOutputChannelAxes()) {
    ArrayRef<int64_t> shape = data->type.getShape();
    channels = shape[axes->weights];
    run = ShapedType::getNumElements(shape.drop_front(axes->weights + 1));
  }
  int64_t depth = data->type.getNumElements() / channels;
  bool anyIsInexact = false;
  for (int64_t channel = 0; channel < channels; ++channel) {
    ChannelWeights weights(/*areHalves=*/!data->holdsFloats());
    for (int64_t i = 0; i < depth && !weights.isInexact(); ++i)
      weights.add(
          readWeight(*data, (i / run * channels + channel) * run + i % run));
    if (weights.isAlive() && !weights.isInexact())
      return false;
    anyIsInexact |= weights.isInexact();
  }
  return anyIsInexact;
}
