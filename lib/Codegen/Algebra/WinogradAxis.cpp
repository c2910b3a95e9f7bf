//===- WinogradAxis.cpp - Winograd's method in one dimension --------------===//
//
// With M the polynomial whose roots are the finite points, the inputs' value at
// p weighs them by the coefficients of M(x) / (x - p), and at infinity by those
// of M. Opposite points share the sums over even and over odd inputs.
//
//===----------------------------------------------------------------------===//

#include "WinogradAxis.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::pdop;

/// The positive points. These are exact in few bits and keep the matrices well
/// conditioned. With more than eight points, single precision is not enough.
static ArrayRef<double> getPositivePoints(int64_t points) {
  static constexpr std::array kFour{1.0};
  static constexpr std::array kSix{0.625, 1.5};
  static constexpr std::array kEight{0.5, 1.0, 2.0};
  return points == 4   ? ArrayRef(kFour)
         : points == 6 ? ArrayRef(kSix)
                       : ArrayRef(kEight);
}

/// The coefficients, lowest first, of the product of y - p^2 over the positive
/// points p other than `omitted`.
static SmallVector<double> multiplyRoots(int64_t points, double omitted) {
  SmallVector<double> product{1};
  for (double point : getPositivePoints(points)) {
    if (point == omitted)
      continue;
    product.insert(product.begin(), 0);
    for (size_t i = 0; i + 1 < product.size(); ++i)
      product[i] -= product[i + 1] * point * point;
  }
  return product;
}

static Value addMultiple(ImplicitLocOpBuilder &b, Value sum, double factor,
                         Value x) {
  if (sum && factor == 1)
    return b.create<arith::AddFOp>(sum, x);
  if (sum && factor == -1)
    return b.create<arith::SubFOp>(sum, x);
  if (factor == 1)
    return x;
  Value constant =
      b.create<arith::ConstantOp>(b.getFloatAttr(x.getType(), factor));
  if (!sum)
    return b.create<arith::MulFOp>(x, constant);
  return b.create<math::FmaOp>(x, constant, sum);
}

std::vector<WinogradAxis> WinogradAxis::getChoices(int64_t taps) {
  // A tile of more outputs loses several times the accuracy, for little gain.
  constexpr int64_t kMostOutputs = 4;
  std::vector<WinogradAxis> choices{{taps, 1, 1}};
  for (int64_t points : {4, 6, 8})
    for (int64_t outputs = 2; outputs <= kMostOutputs; ++outputs)
      if (WinogradAxis axis{taps, outputs, points};
          axis.getPieceTaps() >= (axis.getPieces() > 1 ? outputs : 2) &&
          axis.getPieceTaps() <= taps)
        choices.push_back(axis);
  return choices;
}

SmallVector<double> WinogradAxis::getFilterMatrix() const {
  // Each finite point, and the value there of M(x) / (x - point).
  SmallVector<std::pair<double, double>> finite;
  if (points > 1) {
    finite.emplace_back(0, multiplyRoots(points, 0).front());
    for (double point : getPositivePoints(points)) {
      double value = 0;
      SmallVector<double> others = multiplyRoots(points, point);
      for (double coefficient : llvm::reverse(others))
        value = value * point * point + coefficient;
      finite.emplace_back(point, 2 * point * point * value);
      finite.emplace_back(-point, 2 * point * point * value);
    }
  }

  SmallVector<double> matrix(getPieces() * points * taps);
  for (int64_t tap = 0; tap < taps; ++tap) {
    int64_t piece = std::min(tap / outputs, getPieces() - 1);
    int64_t power = tap - piece * outputs;
    double *column = &matrix[piece * points * taps + tap];
    for (auto [point, divisor] : finite) {
      *column = std::pow(point, power) / divisor;
      column += taps;
    }
    *column = power == getPieceTaps() - 1;
  }
  return matrix;
}

SmallVector<Value> WinogradAxis::transformInputs(ImplicitLocOpBuilder &b,
                                                 ValueRange inputs) const {
  if (points == 1)
    return inputs;
  auto weighEveryOther = [&](ArrayRef<double> weights, size_t first) {
    Value sum;
    for (size_t i = weights.size(); i-- > 0;)
      sum = addMultiple(b, sum, weights[i], inputs[first + 2 * i]);
    return sum;
  };
  SmallVector<Value> results{weighEveryOther(multiplyRoots(points, 0), 0)};
  for (double point : getPositivePoints(points)) {
    Value odd = weighEveryOther(multiplyRoots(points, point), 1);
    Value even = weighEveryOther(multiplyRoots(points, point), 2);
    results.push_back(addMultiple(b, even, point, odd));
    results.push_back(addMultiple(b, even, -point, odd));
  }
  results.push_back(weighEveryOther(multiplyRoots(points, 0), 1));
  return results;
}

SmallVector<Value> WinogradAxis::transformProducts(ImplicitLocOpBuilder &b,
                                                   ValueRange products) const {
  auto getMagnitude = [&](size_t point) -> Value {
    return b.create<math::AbsFOp>(products[point]);
  };
  if (points == 1)
    return {products.front(), getMagnitude(0)};
  SmallVector<Value> results(outputs);
  results.front() = products.front();
  results.back() = products.back();
  Value bound = addMultiple(b, getMagnitude(0), 1, getMagnitude(points - 1));
  for (auto [pair, point] : llvm::enumerate(getPositivePoints(points))) {
    Value sum =
        b.create<arith::AddFOp>(products[2 * pair + 1], products[2 * pair + 2]);
    Value difference =
        b.create<arith::SubFOp>(products[2 * pair + 1], products[2 * pair + 2]);
    for (auto [power, result] : llvm::enumerate(results))
      result = addMultiple(b, result, std::pow(point, power),
                           power % 2 ? difference : sum);
    for (size_t side : {1, 2})
      bound = addMultiple(b, bound, std::max(std::pow(point, outputs - 1), 1.0),
                          getMagnitude(2 * pair + side));
  }
  results.push_back(bound);
  return results;
}
