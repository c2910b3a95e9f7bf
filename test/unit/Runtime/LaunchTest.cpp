//===- LaunchTest.cpp - Running kernels on threads ------------------------===//

#include "RunBody.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <gtest/gtest.h>
#include <omp.h>

using namespace pdrt;
using namespace pdrt::test;

using Threads = std::vector<int>;

/// Returns the thread that ran each task, counting from 1.
static Threads launch(int threads, int64_t tasks, int64_t work) {
  Threads ranOn(tasks);
  Kernel kernel = [](const int64_t *operands, int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task)
      reinterpret_cast<int *>(*operands)[task] += omp_get_thread_num() + 1;
  };
  RunResult result = runBody(Session({}, threads), [&](Call *call) {
    int64_t operand = reinterpret_cast<intptr_t>(ranOn.data());
    pdrtLaunch(call, kernel, &operand, tasks, work, "relu");
  });
  EXPECT_EQ(result.profile.at(0).label, "relu");
  EXPECT_EQ(result.profile.at(0).implementation, "generated");
  return ranOn;
}

TEST(Launch, SplitsModerateWorkIntoEvenRuns) {
  EXPECT_EQ(launch(3, 8, 1 << 18), (Threads{1, 1, 1, 2, 2, 2, 3, 3}));
  EXPECT_EQ(launch(3, 2, 1 << 18), (Threads{1, 2}));
  EXPECT_EQ(launch(1, 2, 1 << 30), (Threads{1, 1}));
  EXPECT_EQ(launch(2, 0, 1 << 30), Threads{});
}

static void forEachTask(int threads, int64_t tasks, int64_t work,
                        std::function<void(int64_t)> body) {
  Kernel kernel = [](const int64_t *operands, int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task)
      (*reinterpret_cast<decltype(body) *>(*operands))(task);
  };
  runBody(Session({}, threads), [&](Call *call) {
    int64_t operand = reinterpret_cast<intptr_t>(&body);
    pdrtLaunch(call, kernel, &operand, tasks, work, "relu");
  });
}

TEST(Launch, RunsEachTaskOfLargeWorkOnce) {
  for (int threads : {2, 3})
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

TEST(Launch, KeepsSmallWorkOnTheCaller) {
  EXPECT_EQ(launch(3, 4, 10000), (Threads{1, 1, 1, 1}));
}

TEST(Launch, SetsTheThreadCountForTheCallOnly) {
  int outside = omp_get_max_threads();
  EXPECT_EQ(Session({}, 0).getThreads(), outside);
  runBody(Session({}, outside + 1),
          [&](Call *) { EXPECT_EQ(omp_get_max_threads(), outside + 1); });
  EXPECT_EQ(omp_get_max_threads(), outside);
}
