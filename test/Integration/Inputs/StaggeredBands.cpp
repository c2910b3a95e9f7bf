//===- StaggeredBands.cpp - Bands in an order that makes them collide -----===//
//
// Takes the place of the runtime's bands, through LD_PRELOAD. Each row is a
// band, as if it had a thread of its own, and each band is $BAND_LAG kernels
// behind the one above it. Threads could run in any such order, but seldom do.
//
//===----------------------------------------------------------------------===//

#include "PdOp/Runtime/Abi.h"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <vector>

/// A turn runs the band's whole function, which skips all kernels but one.
class pdrt::Band {
public:
  int64_t image;
  int64_t row;
  std::deque<std::vector<char>> windows = {};
  size_t nextWindow = 0;
  int64_t nextKernel = 0;
  int64_t chosenKernel = 0;
};

using pdrt::Band;

int32_t pdrtLaunchBands(pdrt::Call * /*call*/, pdrt::BandFunction function,
                        const int64_t *operands, int64_t images, int64_t rows,
                        int64_t /*rowsPerBand*/, int64_t /*rowsToStart*/) {
  auto takeTurn = [&](Band &band, int64_t kernel) {
    band.nextWindow = band.nextKernel = 0;
    band.chosenKernel = kernel;
    function(&band, operands, band.image, 1, band.row, band.row + 1);
  };
  std::vector<Band> bands;
  bands.reserve(images * rows);
  for (int64_t index = 0; index < images * rows; ++index)
    bands.push_back({index / rows, index % rows});
  if (bands.empty())
    return 0;
  const char *setting = std::getenv("BAND_LAG");
  int64_t lag = setting ? std::strtoll(setting, nullptr, 10) : 0;
  if (lag < 0)
    std::reverse(bands.begin(), bands.end());

  takeTurn(bands.front(), -1);
  int64_t kernels = bands.front().nextKernel;
  for (int64_t time = 0; time < kernels + std::abs(lag) * images * rows; ++time)
    for (int64_t index = images * rows; index-- > 0;)
      if (int64_t kernel = time - std::abs(lag) * index;
          0 <= kernel && kernel < kernels)
        takeTurn(bands[index], kernel);
  return 0;
}

int32_t pdrtMoveWindow(Band *band, int64_t first, int64_t past,
                       int64_t rowBytes, int64_t *results) {
  if (band->nextWindow == band->windows.size())
    band->windows.emplace_back((past - first) * rowBytes + 1);
  results[0] =
      reinterpret_cast<intptr_t>(band->windows[band->nextWindow++].data());
  results[1] = first;
  return 0;
}

void pdrtLaunchInBand(Band *band, pdrt::Kernel kernel, const int64_t *operands,
                      int64_t tasks, int64_t /*work*/, const char * /*label*/) {
  if (band->nextKernel++ == band->chosenKernel)
    kernel(operands, 0, tasks);
}
