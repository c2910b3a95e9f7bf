//===- WatchTest.cpp - Ending a call early --------------------------------===//

#include "RunBody.h"

#include <atomic>
#include <future>
#include <gtest/gtest.h>
#include <thread>

using namespace pdrt;
using namespace pdrt::test;
using namespace std::chrono_literals;

static void loopForEver(Call *call) {
  static const int64_t noBuffers = 0;
  void *address = nullptr;
  pdrtEnterLoop(call, &noBuffers, nullptr, "loop");
  while (pdrtAllocate(call, 512, &address) == 0 &&
         pdrtEndIteration(call, &noBuffers, nullptr, "loop") == 0)
    continue;
}

static void expectOutOfTime(const Session &session, const Body &body) {
  RunResult result = runBody(session, body, {}, {false, /*timeLimit=*/0.02});
  EXPECT_NE(result.error.value_or("").find("exceeded its time limit of 0.02 s"),
            std::string::npos);
}

TEST(Watch, EndsALoopAndFreesItsMemory) {
  Session session({}, 1);
  expectOutOfTime(session, loopForEver);
  EXPECT_EQ(session.getWorkingMemory(), 0);
}

TEST(Watch, EndsOneLongKernel) {
  for (int threads : {1, 2})
    expectOutOfTime(Session({}, threads), [](Call *call) {
      EXPECT_EQ(launchRanges(call, 1 << 20, int64_t{1} << 47,
                             [](int64_t begin, int64_t end) {
                               std::this_thread::sleep_for(1ms * (end - begin));
                             }),
                1);
    });
}

TEST(Watch, EndsALongRunOfBands) {
  BandFunction slow = [](Band *, const int64_t *, int64_t, int64_t, int64_t,
                         int64_t) { std::this_thread::sleep_for(1ms); };
  expectOutOfTime(Session({}, 2), [&](Call *call) {
    pdrtLaunchBands(call, slow, nullptr, 1, 1 << 20, 1, 0);
  });
}

TEST(Watch, EndsTheWaitForMemory) {
  Session session({}, 1, /*memoryLimit=*/1024);
  std::promise<void> hasMemory, mayEnd;
  void *address = nullptr;
  std::thread holder([&] {
    runBody(session, [&](Call *call) {
      pdrtAllocate(call, 1024, &address);
      hasMemory.set_value();
      mayEnd.get_future().wait();
    });
  });
  hasMemory.get_future().wait();
  expectOutOfTime(session,
                  [&](Call *call) { pdrtAllocate(call, 8, &address); });
  mayEnd.set_value();
  holder.join();
}

TEST(Watch, AsksTheHostOnItsOwnThreadAndInItsOwnMode) {
  std::thread::id host = std::this_thread::get_id();
  RunOptions options;
  options.shouldStop = [&] {
    volatile float least = std::numeric_limits<float>::min();
    EXPECT_GT(least / 2, 0);
    EXPECT_EQ(std::this_thread::get_id(), host);
    return true;
  };
  RunResult result = runBody(Session({}, 2), loopForEver, {}, options);
  EXPECT_NE(result.error.value_or("").find("the call was stopped"),
            std::string::npos);
}
