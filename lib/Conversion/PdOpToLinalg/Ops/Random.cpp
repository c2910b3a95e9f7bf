//===- Random.cpp - Lowering uniform --------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Random.h"

#include "../Loops.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::pdop;

static Scalar buildWord(ScalarBuilder &b, uint64_t bits) {
  return {b, b.create<arith::ConstantIntOp>(static_cast<int64_t>(bits), 64)};
}

static Scalar shiftRight(Scalar word, uint64_t places) {
  ScalarBuilder &b = word.getBuilder();
  return {b,
          b.create<arith::ShRUIOp>(Value(word), Value(buildWord(b, places)))};
}

/// The output function of SplitMix64, by Steele, Lea and Flood.
static Scalar scramble(Scalar word) {
  ScalarBuilder &b = word.getBuilder();
  auto stir = [&](Scalar x, uint64_t places) {
    return Scalar(
        b, b.create<arith::XOrIOp>(Value(x), Value(shiftRight(x, places))));
  };
  word = stir(word, 30) * buildWord(b, 0xbf58476d1ce4e5b9);
  word = stir(word, 27) * buildWord(b, 0x94d049bb133111eb);
  return stir(word, 31);
}

/// Each element is a hash of a key and its own place, so that the numbers do
/// not depend on how threads share them.
static Value lowerUniform(UniformOp op, Lowering &lowering) {
  if (op.getSeed() == 0 && !lowering.isForKernels()) {
    op.emitOpError("has no seed, and upstream's dialects have no source of "
                   "random numbers");
    return nullptr;
  }
  Loops loops(op, lowering);
  Scalar key = scramble(
      op.getSeed() != 0 ? buildWord(lowering, op.getSeed())
                        : Scalar(lowering, lowering.create<rt::DrawKeyOp>()));
  Type type = op.getDtype();
  Type wide = lowering.getF64Type();
  auto readBound = [&](Value bound) {
    return loops.read(bound, Dims()).at({}).to(wide);
  };
  Scalar min = readBound(op.getMin());
  Scalar max = readBound(op.getMax());
  Scalar range = max - min;
  Dims shape = lowering.getShape(op.getOut());
  Value drawn = lowering.generate(
      product(shape), type, [&](ScalarBuilder &b, ValueRange indices) -> Value {
        constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
        Scalar place = Scalar(b, indices[0]).to(b.getI64Type());
        Scalar bits = scramble(place * buildWord(b, kGoldenRatio) + key);
        Scalar fraction = shiftRight(bits, 11).to(wide) * 0x1p-53;
        Scalar number = (fraction * range + min).to(type);
        // Rounding must not reach the upper bound.
        return choose(number.to(wide) == max, Scalar(b, min).to(type), number);
      });
  return lowering.reshape(drawn, shape);
}

void pdop::populateRandomToLinalgPatterns(LinalgConversion &conversion,
                                          RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<UniformOp>(lowerUniform);
}
