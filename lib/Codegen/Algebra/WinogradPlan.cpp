//===- WinogradPlan.cpp - Choosing a tile for Winograd's method -----------===//

#include "WinogradPlan.h"

#include "PdOp/Analysis/Exactness.h"
#include "PdOp/Dialect/Kernel/Kernel.h"
#include "llvm/ADT/BitVector.h"

using namespace mlir;
using namespace mlir::pdop;

/// A weight that is not finite would spoil results that it has no part in.
static bool hasFiniteWeights(const ConstantConvolution &convolution) {
  return llvm::all_of(convolution.filter,
                      [](float weight) { return std::isfinite(weight); });
}

/// Whether a channel of the result ignores many of the inputs that others use.
/// It can then be blank where they are not, and a pixel is checked as a whole.
static bool hasSparseChannel(const ConstantConvolution &convolution) {
  constexpr int64_t kWeightsPerZero = 32;
  int64_t inputs = convolution.filterShape[1];
  int64_t taps = convolution.filterShape[2] * convolution.filterShape[3];
  auto getWindow = [&](int64_t output, int64_t input) {
    return convolution.filter.slice((output * inputs + input) * taps, taps);
  };
  auto isAlive = [](float weight) { return std::abs(weight) > kDeadWeight; };
  llvm::BitVector usedInputs(inputs);
  llvm::BitVector usedOutputs(convolution.filterShape[0]);
  for (int64_t output = 0; output < usedOutputs.size(); ++output)
    for (int64_t input = 0; input < inputs; ++input)
      if (llvm::any_of(getWindow(output, input), isAlive))
        usedInputs[input] = usedOutputs[output] = true;
  return llvm::any_of(usedOutputs.set_bits(), [&](int64_t output) {
    int64_t zeros = 0;
    for (int64_t input : usedInputs.set_bits())
      zeros += llvm::count(getWindow(output, input), 0);
    return zeros * kWeightsPerZero > usedInputs.count() * taps;
  });
}

/// For one image.
static double estimateCycles(const ConstantConvolution &convolution,
                             const WinogradPlan &plan,
                             const TargetCpu &target) {
  constexpr int64_t kTypicalExtent = 32;
  constexpr double kInputCycles = 4;
  constexpr double kProductCycles = 4;
  constexpr double kWeightBytesPerCycle = 4;
  constexpr int64_t kTileRows = 6;
  int64_t tiles = 1;
  int64_t points = 1;
  int64_t pieces = 1;
  for (auto [axis, extent] :
       llvm::zip_first(plan, tensor::EmptyOp(convolution.result)
                                 .getType()
                                 .getShape()
                                 .drop_front())) {
    tiles *= llvm::divideCeilSigned(
        ShapedType::isDynamic(extent) ? kTypicalExtent : extent, axis.outputs);
    points *= axis.points;
    pieces *= axis.getPieces();
  }
  auto getVectors = [&](int64_t channels) {
    return static_cast<double>(
        llvm::divideCeilSigned(channels * sizeof(float), target.vectorBytes));
  };
  double weightVectors =
      static_cast<double>(points * pieces * convolution.filterShape[1]) *
      getVectors(convolution.filterShape[0]);
  double products =
      weightVectors *
      std::max(static_cast<double>(llvm::alignTo(tiles, kTileRows)) / 2,
               static_cast<double>(target.vectorBytes) / kWeightBytesPerCycle);
  if (points == 1)
    return products;
  return products +
         static_cast<double>(tiles * points) *
             (getVectors(convolution.filterShape[1]) * kInputCycles +
              getVectors(convolution.filterShape[0]) * kProductCycles);
}

std::optional<WinogradPlan>
pdop::chooseWinogradPlan(ConstantConvolution &convolution,
                         const TargetCpu &target) {
  // The estimate is rough, and the method costs accuracy, memory and compile
  // time.
  constexpr double kWorthwhile = 0.8;
  constexpr int64_t kFewestChannels = 16;
  if (!convolution.op->hasAttr(kernel::KernelDialect::kInexactAttrName) ||
      convolution.filterShape[2] * convolution.filterShape[3] == 1 ||
      !hasFiniteWeights(convolution) ||
      std::min(convolution.filterShape[1], convolution.filterShape[0]) <
          kFewestChannels)
    return std::nullopt;
  std::vector<WinogradAxis> rows =
      WinogradAxis::getChoices(convolution.filterShape[2]);
  std::vector<WinogradAxis> columns =
      WinogradAxis::getChoices(convolution.filterShape[3]);
  double best =
      kWorthwhile *
      estimateCycles(convolution, {rows.front(), columns.front()}, target);
  std::optional<WinogradPlan> choice;
  for (const WinogradAxis &row : rows) {
    for (const WinogradAxis &column : columns) {
      if (double cycles = estimateCycles(convolution, {row, column}, target);
          cycles < best) {
        best = cycles;
        choice = {row, column};
      }
    }
  }
  return choice && !hasSparseChannel(convolution) ? choice : std::nullopt;
}
