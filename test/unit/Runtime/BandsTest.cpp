//===- BandsTest.cpp - Running kernels band by band -----------------------===//

#include "RunBody.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>

using namespace pdrt;
using namespace pdrt::test;

namespace {

/// Each band needs the row before its own, and stores each row's number.
struct Tally {
  int64_t rows;
  int64_t rowBytes = sizeof(int64_t);
  std::vector<int> visits = {};
  std::atomic<int64_t> bands = 0;
  std::atomic<int64_t> rowsFilled = 0;
};

} // namespace

static void tallyBand(Band *band, const int64_t *operands, int64_t firstImage,
                      int64_t images, int64_t firstRow, int64_t pastRow) {
  auto &tally = *reinterpret_cast<Tally *>(*operands);
  ++tally.bands;
  int64_t first = std::max<int64_t>(firstRow - 1, 0);
  std::array<int64_t, 2> window{};
  if (pdrtMoveWindow(band, first, pastRow, tally.rowBytes, window.data()))
    return;
  auto *numbers = reinterpret_cast<int64_t *>(window[0]);
  for (int64_t row = window[1]; row < pastRow; ++row, ++tally.rowsFilled)
    numbers[row - first] = firstImage * tally.rows + row;
  for (int64_t row = first; row < pastRow; ++row)
    EXPECT_EQ(numbers[row - first], firstImage * tally.rows + row);
  for (int64_t image = firstImage; image < firstImage + images; ++image)
    for (int64_t row = firstRow; row < pastRow; ++row)
      ++tally.visits[image * tally.rows + row];
}

static RunResult runTally(Tally &tally, int threads, int64_t images,
                          int64_t rowsPerBand, int64_t rowsToStart = 0) {
  tally.visits.resize(images * tally.rows);
  return runBody(Session({}, threads), [&](Call *call) {
    int64_t operand = reinterpret_cast<intptr_t>(&tally);
    pdrtLaunchBands(call, tallyBand, &operand, images, tally.rows, rowsPerBand,
                    rowsToStart);
  });
}

TEST(Bands, CoverEachRowOnce) {
  for (int threads : {1, 2, 5}) {
    for (int64_t images : {0, 1, 3, 40}) {
      for (int64_t rows : {0, 1, 7, 300}) {
        Tally tally{rows};
        EXPECT_FALSE(runTally(tally, threads, images, /*rowsPerBand=*/4).error);
        EXPECT_EQ(tally.visits, std::vector<int>(images * rows, 1));
      }
    }
  }
}

TEST(Bands, KeepTheRowsThatTheyShare) {
  Tally tally{100};
  runTally(tally, /*threads=*/1, /*images=*/1, /*rowsPerBand=*/10);
  EXPECT_EQ(tally.bands, 10);
  EXPECT_EQ(tally.rowsFilled, 100);
}

TEST(Bands, AreSharedWhereThreadsWouldRepeatTooMuch) {
  Tally tally{12};
  runTally(tally, /*threads=*/2, /*images=*/1, /*rowsPerBand=*/2,
           /*rowsToStart=*/3);
  EXPECT_EQ(tally.bands, 2);
  EXPECT_EQ(tally.rowsFilled, 12);
}

TEST(Bands, ReportAWindowThatIsTooLarge) {
  Tally tally{100, /*rowBytes=*/int64_t{1} << 62};
  EXPECT_EQ(
      runTally(tally, /*threads=*/2, /*images=*/1, /*rowsPerBand=*/10).error,
      "a tensor is too large: its size overflows");
}
