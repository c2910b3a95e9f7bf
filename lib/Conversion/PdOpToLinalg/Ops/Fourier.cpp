//===- Fourier.cpp - Lowering Fourier transforms --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Fourier.h"

#include "../Loops.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

struct Complex {
  Scalar real;
  Scalar imag;

  static Complex fromAngle(Scalar angle) {
    return {cosine(angle), sine(angle)};
  }
  Complex operator+(const Complex &other) const {
    return {real + other.real, imag + other.imag};
  }
  Complex operator-(const Complex &other) const {
    return {real - other.real, imag - other.imag};
  }
  Complex operator*(const Complex &other) const {
    return {real * other.real - imag * other.imag,
            real * other.imag + imag * other.real};
  }
  Complex getConjugate() const { return {real, 0 - imag}; }
};

/// A vector of complex numbers, in `f64`.
class ComplexVector {
public:
  ComplexVector(Loops &loops, const DimExpr &size, Type type)
      : real(loops.allocate(size, type)), imag(loops.allocate(size, type)) {}

  Complex at(Scalar index) const { return {real.at(index), imag.at(index)}; }
  void set(Scalar index, const Complex &value) const {
    real.set(index, value.real);
    imag.set(index, value.imag);
  }

private:
  Array real;
  Array imag;
};

/// Transforms lines of one length, in O(n log n) steps. A length that is no
/// power of two becomes a convolution of one that is, by Bluestein's method.
class Transformer {
public:
  Transformer(Loops &loops, const DimExpr &length, bool isForward, Type wide);

  void run(function_ref<Complex(Scalar)> read,
           function_ref<void(Scalar, const Complex &)> write);

private:
  /// Leaves the transform of the `size` numbers that `read` gives in `out`.
  void transformPowerOfTwo(function_ref<Complex(Scalar)> read,
                           const ComplexVector &out);
  Complex getZero() const {
    return {loops.constant(0, wide), loops.constant(0, wide)};
  }

  Loops &loops;
  Type wide;
  Scalar length;
  /// A power of two.
  Scalar size;
  DimExpr capacity;
  /// Each index, with its bits in reverse order.
  Array reversed;
  ComplexVector roots;
  ComplexVector chirp;
  ComplexVector chirpSpectrum;
  ComplexVector spectrum;
  ComplexVector convolved;
};

} // namespace

static Scalar roundUpToPowerOfTwo(Loops &loops, Scalar least) {
  Scalar power = loops.index(1);
  loops.repeatWhile(
      {&power}, [&] { return power < least; }, [&] { power = power * 2; });
  return power;
}

static Scalar chooseSize(Loops &loops, Scalar length) {
  return choose(roundUpToPowerOfTwo(loops, length) == length, length,
                roundUpToPowerOfTwo(loops, length * 2));
}

Transformer::Transformer(Loops &loops, const DimExpr &points, bool isForward,
                         Type wide)
    : loops(loops), wide(wide), length(loops.index(points)),
      size(chooseSize(loops, length)), capacity(loops.toExtent(size)),
      reversed(loops.allocateZeros(capacity, size.getType())),
      roots(loops, capacity, wide), chirp(loops, points, wide),
      chirpSpectrum(loops, capacity, wide), spectrum(loops, capacity, wide),
      convolved(loops, capacity, wide) {
  double halfTurn = isForward ? -llvm::numbers::pi : llvm::numbers::pi;
  loops.forEach(size, {}, [&](Scalar i) {
    reversed.set(i, reversed.at(i / 2) / 2 + i % 2 * (size / 2));
    roots.set(i, Complex::fromAngle(i.to(wide) * 2 / size.to(wide) * halfTurn));
  });
  loops.when(size != length, {}, [&] {
    // The square of the index is kept small, as it could overflow.
    Scalar square = loops.index(0);
    loops.forEach(length, {&square}, [&](Scalar i) {
      chirp.set(
          i, Complex::fromAngle(square.to(wide) / length.to(wide) * halfTurn));
      square = (square + i * 2 + 1) % (length * 2);
    });
    // The convolution never reads the middle, so any numbers may stand there.
    transformPowerOfTwo(
        [&](Scalar i) {
          return chirp.at(minimum(minimum(i, size - i), length - 1))
              .getConjugate();
        },
        chirpSpectrum);
  });
}

void Transformer::transformPowerOfTwo(function_ref<Complex(Scalar)> read,
                                      const ComplexVector &out) {
  loops.forEach(size, {}, [&](Scalar i) { out.set(reversed.at(i), read(i)); });
  Scalar half = loops.index(1);
  auto joinPairsOfBlocks = [&] {
    Scalar blocks = size / (half * 2);
    loops.forEach(blocks, {}, [&](Scalar block) {
      loops.forEach(half, {}, [&](Scalar i) {
        Scalar place = block * half * 2 + i;
        Complex even = out.at(place);
        Complex odd = out.at(place + half) * roots.at(i * blocks);
        out.set(place, even + odd);
        out.set(place + half, even - odd);
      });
    });
    half = half * 2;
  };
  loops.repeatWhile({&half}, [&] { return half < size; }, joinPairsOfBlocks);
}

void Transformer::run(function_ref<Complex(Scalar)> read,
                      function_ref<void(Scalar, const Complex &)> write) {
  loops.when(size == length, {}, [&] {
    transformPowerOfTwo(read, spectrum);
    loops.forEach(length, {}, [&](Scalar i) { write(i, spectrum.at(i)); });
  });
  loops.when(size != length, {}, [&] {
    loops.forEach(size, {}, [&](Scalar i) { convolved.set(i, getZero()); });
    loops.forEach(length, {},
                  [&](Scalar i) { convolved.set(i, read(i) * chirp.at(i)); });
    transformPowerOfTwo([&](Scalar i) { return convolved.at(i); }, spectrum);
    // Conjugating before and after a transform turns its direction round.
    transformPowerOfTwo(
        [&](Scalar i) {
          return (spectrum.at(i) * chirpSpectrum.at(i)).getConjugate();
        },
        convolved);
    loops.forEach(length, {}, [&](Scalar i) {
      Complex sum = convolved.at(i).getConjugate() * chirp.at(i);
      write(i, {sum.real / size.to(wide), sum.imag / size.to(wide)});
    });
  });
}

static Scalar getDivisor(FftC2cOp op, Scalar points) {
  if (op.getNormalization() == "ortho")
    return squareRoot(points);
  return op.getForward() == (op.getNormalization() == "forward")
             ? points
             : points.like(1);
}

static SmallVector<Value> lowerFft(FftC2cOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Type wide = lowering.getF64Type();
  Dims whole = lowering.getShape(op.getReal());
  SmallVector<Value> parts = op.getOperands();
  for (int64_t axis : op.getAxes()) {
    Dims shape = getShapeAround(whole, axis);
    Array real = loops.copy(parts[0], shape);
    Array imag = loops.copy(parts[1], shape);
    Transformer transformer(loops, shape[1], op.getForward(), wide);
    Scalar divisor = getDivisor(op, loops.index(shape[1]).to(wide));
    loops.forEachIndex({shape[0], shape[2]}, {}, [&](ArrayRef<Scalar> line) {
      transformer.run(
          [&](Scalar i) {
            return Complex{real.at({line[0], i, line[1]}).to(wide),
                           imag.at({line[0], i, line[1]}).to(wide)};
          },
          [&](Scalar i, const Complex &value) {
            real.set({line[0], i, line[1]}, value.real / divisor);
            imag.set({line[0], i, line[1]}, value.imag / divisor);
          });
    });
    parts = {real.finishAs(op.getRealOut()), imag.finishAs(op.getImagOut())};
  }
  return parts;
}

void pdop::populateFourierToLinalgPatterns(LinalgConversion &conversion,
                                           RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<FftC2cOp>(lowerFft);
}
