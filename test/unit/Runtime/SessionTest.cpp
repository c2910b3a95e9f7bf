//===- SessionTest.cpp - Inputs, outputs and errors -----------------------===//

#include "RunBody.h"

#include <algorithm>
#include <array>
#include <cfenv>
#include <gtest/gtest.h>
#include <xmmintrin.h>

using namespace pdrt;
using namespace pdrt::test;

TEST(Session, DescribesInputsAndWeights) {
  Weights weights{allocatePages(128), 128, {64}};
  ASSERT_NE(weights.pages, nullptr);
  const void *weight = weights.pages.get() + 64;
  EXPECT_EQ(reinterpret_cast<intptr_t>(weight) % 64, 0);

  std::array<float, 6> values{};
  Body body = [&](Call *call) {
    EXPECT_EQ(pdrtWeights(call)[0], weight);
    const int64_t *input = pdrtInput(call, 1);
    EXPECT_EQ(reinterpret_cast<float *>(input[0]), values.data());
    EXPECT_EQ(input[1], 2);
    EXPECT_EQ(input[2], 3);
    const auto *empty = reinterpret_cast<const char *>(*pdrtInput(call, 2));
    EXPECT_EQ(std::string(empty, 64), std::string(64, '\0'));
  };
  RunResult result = runBody(Session(std::move(weights), 1), body,
                             {{values.data(), {2, 3}}, {nullptr, {4, 0}}});
  EXPECT_FALSE(result.error);
}

TEST(Session, HandsOverAnAllocationOnceAndCopiesTheRest) {
  int64_t extent = 1;
  int32_t foreign = 7;
  void *allocated = nullptr;
  RunResult result = runBody(Session({}, 1), [&](Call *call) {
    ASSERT_EQ(pdrtAllocate(call, 4, &allocated), 0);
    *static_cast<int32_t *>(allocated) = 7;
    for (void *data : {allocated, allocated, static_cast<void *>(&foreign)})
      ASSERT_EQ(pdrtOutput(call, data, 4, 1, &extent), 0);
  });
  ASSERT_EQ(result.outputs.size(), 3U);
  EXPECT_EQ(result.outputs[0].data.get(), allocated);
  EXPECT_NE(result.outputs[1].data.get(), allocated);
  EXPECT_NE(result.outputs[2].data.get(), &foreign);
  for (const Output &output : result.outputs) {
    EXPECT_EQ(output.shape, std::vector<int64_t>{1});
    EXPECT_EQ(*static_cast<int32_t *>(output.data.get()), 7);
  }
}

TEST(Session, KeepsTheFirstErrorAndNoOutput) {
  Session session({}, 1);
  RunResult result = runBody(session, [](Call *call) {
    float value = 0;
    pdrtOutput(call, &value, 4, 0, nullptr);
    pdrtFail(call, "first");
    pdrtFail(call, "second");
  });
  EXPECT_EQ(result.error, "first");
  EXPECT_TRUE(result.outputs.empty());
  EXPECT_FALSE(runBody(session, [](Call *) {}).error);
}

TEST(Session, ReportsImpossibleAllocations) {
  auto allocate = [](int64_t bytes) {
    Body body = [&](Call *call) {
      void *address = nullptr;
      EXPECT_EQ(pdrtAllocate(call, bytes, &address), 1);
    };
    return runBody(Session({}, 1), body).error;
  };
  EXPECT_EQ(allocate(-1), "a tensor is too large: its size overflows");
  EXPECT_EQ(allocate(INT64_MAX),
            "out of memory: cannot allocate 9223372036854775807 bytes");
  EXPECT_EQ(allocate(int64_t{1} << 60),
            "out of memory: cannot allocate 1152921504606846976 bytes");
}

static float halveLeastNormal() {
  volatile float least = std::numeric_limits<float>::min();
  return least / 2;
}

TEST(Session, FlushesSubnormalNumbersOnEveryThreadAndRestoresTheMode) {
  constexpr int64_t kTasks = 4;
  Kernel kernel = [](const int64_t *operands, int64_t begin, int64_t end) {
    std::fill(reinterpret_cast<float *>(*operands) + begin,
              reinterpret_cast<float *>(*operands) + end, halveLeastNormal());
  };
  std::array<float, kTasks> results{1, 1, 1, 1};
  auto address = reinterpret_cast<int64_t>(results.data());
  std::fesetround(FE_UPWARD);
  runBody(Session({}, kTasks), [&](Call *call) {
    pdrtLaunch(call, kernel, &address, kTasks, /*work=*/1 << 18, "");
  });
  EXPECT_EQ(_MM_GET_ROUNDING_MODE(), _MM_ROUND_UP);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(results, (std::array<float, kTasks>{}));
  EXPECT_GT(halveLeastNormal(), 0);
}

TEST(Standalone, LeavesResultsAllocated) {
  Call *call = pdrtBeginStandalone();
  void *address = nullptr;
  ASSERT_EQ(pdrtAllocate(call, 8, &address), 0);
  *static_cast<int64_t *>(address) = 7;
  pdrtEndStandalone(call);
  Buffer result(address);
  EXPECT_EQ(*static_cast<int64_t *>(result.get()), 7);
}

TEST(StandaloneDeathTest, ExitsOnFailure) {
  Call *call = nullptr;
  EXPECT_EXIT((call = pdrtBeginStandalone(), pdrtFail(call, "bad shape"),
               pdrtEndStandalone(call)),
              testing::ExitedWithCode(1), "error: bad shape");
}
