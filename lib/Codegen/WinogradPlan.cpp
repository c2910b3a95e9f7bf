//===- WinogradPlan.cpp - Choosing a tile for Winograd's method -----------===//

#include "WinogradPlan.h"

using namespace mlir;
using namespace mlir::pdop;

/// For one image.
static double estimateCycles(const ConstantProduct &convolution,
                             const WinogradPlan &plan, const Target &target) {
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
pdop::chooseWinogradPlan(const ConstantProduct &convolution,
                         const Target &target) {
  // The estimate is rough, and the method costs accuracy, memory and compile
  // time.
  constexpr double kWorthwhile = 0.8;
  constexpr int64_t kFewestChannels = 16;
  if (std::min(convolution.filterShape[1], convolution.filterShape[0]) <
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
  return choice;
}
