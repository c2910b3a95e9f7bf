//===- BudgetTest.cpp - The limit on working memory -----------------------===//

#include "RunBody.h"

#include <gtest/gtest.h>

using namespace pdrt;
using namespace pdrt::test;

/// A call that takes an arena and a buffer of these sizes.
static std::optional<std::string> takeMemory(const Session &session,
                                             int64_t arena, int64_t buffer) {
  static const int64_t lifetime[] = {0, 0};
  Body body = [&](Call *call) {
    void *address = nullptr;
    if (pdrtPlanArena(call, 1, lifetime, &arena, &address) == 0)
      pdrtAllocate(call, buffer, &address);
  };
  return runBody(session, body).error;
}

TEST(Budget, CountsArenasAndBuffersTogether) {
  Session session({}, 1, /*memoryLimit=*/1024);
  EXPECT_FALSE(takeMemory(session, 512, 512));
  EXPECT_EQ(takeMemory(session, 512, 513),
            "out of memory: the call needs at least 1025 bytes, and the memory "
            "limit is 1024");
}

TEST(Budget, TrimmingKeepsOnlyWhatCallsKeepNeeding) {
  constexpr int64_t kSmall = 1 << 20, kLarge = 100 << 20;
  Session session({}, 1);
  auto heldAfter = [&](int64_t arena) {
    EXPECT_FALSE(takeMemory(session, arena, 0));
    session.trimMemory();
    return session.getWorkingMemory();
  };
  EXPECT_EQ(heldAfter(kSmall), kSmall);
  EXPECT_EQ(heldAfter(kLarge), 0);
  EXPECT_EQ(heldAfter(kLarge), kLarge);
  EXPECT_EQ(heldAfter(kSmall), 0);
  EXPECT_EQ(heldAfter(kSmall), kSmall);
  session.trimMemory();
  EXPECT_EQ(session.getWorkingMemory(), 0);
}

TEST(Budget, DoesNotHoldEarlierCallsAgainstOne) {
  Session session({}, 1, /*memoryLimit=*/1024);
  EXPECT_FALSE(takeMemory(session, 1024, 0));
  EXPECT_FALSE(takeMemory(session, 64, 960));
}

TEST(Budget, KeepsOnlyArenasUntilTheyAreReleased) {
  Session session({}, 1, /*memoryLimit=*/1024);
  EXPECT_FALSE(takeMemory(session, 256, 512));
  EXPECT_TRUE(takeMemory(session, 2048, 0));
  EXPECT_EQ(session.getWorkingMemory(), 256);
  session.releaseMemory();
  EXPECT_EQ(session.getWorkingMemory(), 0);
}

TEST(Budget, ReusesALargeResultOnceItIsFreed) {
  static constexpr int64_t kBytes = 1 << 20;
  Body body = [](Call *call) {
    void *address = nullptr;
    ASSERT_EQ(pdrtAllocate(call, kBytes, &address), 0);
    static_cast<char *>(address)[kBytes - 1] += 1;
    pdrtOutput(call, address, 1, 1, &kBytes);
  };
  auto getLastByte = [](const RunResult &result) {
    return static_cast<char *>(result.outputs.at(0).data.get())[kBytes - 1];
  };

  auto session = std::make_unique<Session>(Weights(), 1);
  EXPECT_EQ(getLastByte(runBody(*session, body)), 1);
  EXPECT_EQ(session->getWorkingMemory(), kBytes);
  RunResult kept = runBody(*session, body);
  EXPECT_EQ(session->getWorkingMemory(), 0);
  EXPECT_EQ(getLastByte(runBody(*session, body)), 1);
  session.reset();
  EXPECT_EQ(getLastByte(kept), 2);
}
