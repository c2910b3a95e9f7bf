//===- ResizeTest.cpp - Buffers that grow ---------------------------------===//

#include "RunBody.h"

#include <array>
#include <gtest/gtest.h>

using namespace pdrt;
using namespace pdrt::test;

static int32_t *resizeMatrix(Call *call, const int32_t *data,
                             std::array<int64_t, 2> from,
                             std::array<int64_t, 2> to) {
  std::array<int64_t, 5> slots{reinterpret_cast<intptr_t>(data), from[0],
                               from[1], to[0], to[1]};
  EXPECT_EQ(pdrtResize(call, sizeof(int32_t), 2, slots.data()), 0);
  return reinterpret_cast<int32_t *>(slots[0]);
}

TEST(Resize, AppendingCopiesLinearlyManyRows) {
  constexpr int32_t kRows = 100'000;
  Session session({}, /*threads=*/1);
  runBody(session, [](Call *call) {
    int32_t *rows = nullptr;
    int64_t copied = 0;
    for (int32_t row = 0; row < kRows; ++row) {
      int32_t *old = rows;
      rows = resizeMatrix(call, old, {row, 1}, {row + 1, 1});
      copied += rows == old ? 0 : row;
      rows[row] = row;
    }
    EXPECT_LT(copied, 4 * kRows);
    for (int32_t row = 0; row < kRows; ++row)
      ASSERT_EQ(rows[row], row);
  });
}

TEST(Resize, KeepsElementsAtTheirIndices) {
  Session session({}, /*threads=*/1);
  runBody(session, [](Call *call) {
    const std::array<int32_t, 4> square{1, 2, 3, 4};
    int32_t *wider = resizeMatrix(call, square.data(), {2, 2}, {3, 3});
    EXPECT_EQ((std::array{wider[0], wider[1], wider[3], wider[4]}), square);
  });
}
