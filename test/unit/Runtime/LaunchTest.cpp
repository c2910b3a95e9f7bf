//===- LaunchTest.cpp - Running kernels on threads ------------------------===//

#include "RunBody.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <gtest/gtest.h>
#include <set>

using namespace pdrt;
using namespace pdrt::test;

using Ranges = std::set<std::pair<int64_t, int64_t>>;

/// Returns the ranges of tasks that the kernel was called for.
static Ranges launch(int threads, int64_t tasks, int64_t work) {
  Ranges ranges;
  std::mutex mutex;
  RunResult result = runBody(Session({}, threads), [&](Call *call) {
    launchRanges(call, tasks, work, [&](int64_t begin, int64_t end) {
      std::lock_guard lock(mutex);
      ranges.emplace(begin, end);
    });
  });
  EXPECT_EQ(result.profile.at(0).label, "relu");
  EXPECT_EQ(result.profile.at(0).implementation, "generated");
  return ranges;
}

TEST(Launch, SplitsModerateWorkIntoEvenRuns) {
  EXPECT_EQ(launch(3, 8, 1 << 18), (Ranges{{0, 3}, {3, 6}, {6, 8}}));
  EXPECT_EQ(launch(3, 2, 1 << 18), (Ranges{{0, 1}, {1, 2}}));
  EXPECT_EQ(launch(1, 2, 1 << 20), (Ranges{{0, 2}}));
  EXPECT_EQ(launch(2, 0, 1 << 30), Ranges{});
}

static void forEachTask(int threads, int64_t tasks, int64_t work,
                        const std::function<void(int64_t)> &body) {
  runBody(Session({}, threads), [&](Call *call) {
    launchRanges(call, tasks, work, [&](int64_t begin, int64_t end) {
      for (int64_t task = begin; task < end; ++task)
        body(task);
    });
  });
}

TEST(Launch, RunsEachTaskOfLargeWorkOnce) {
  for (int threads : {1, 2, 3})
    for (int64_t tasks : {2, 7, 1000})
      for (int64_t work : {1 << 21, 1 << 30, -1}) {
        std::vector<std::atomic<int>> runs(tasks);
        forEachTask(threads, tasks, work, [&](int64_t task) { ++runs[task]; });
        EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), tasks);
      }
}

TEST(Launch, HelpsAThreadThatIsBehind) {
  // Whoever takes task 0 waits for the last task of the same share.
  std::promise<void> lastIsDone;
  std::future_status status = std::future_status::timeout;
  forEachTask(2, 16, 1 << 30, [&](int64_t task) {
    if (task == 0)
      status = lastIsDone.get_future().wait_for(std::chrono::minutes(1));
    if (task == 7)
      lastIsDone.set_value();
  });
  EXPECT_EQ(status, std::future_status::ready);
}

TEST(Launch, KeepsSmallWorkWhole) {
  EXPECT_EQ(launch(3, 4, 10000), (Ranges{{0, 4}}));
}
