//===- LaunchTest.cpp - Running kernels on threads ------------------------===//

#include "RunBody.h"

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

TEST(Launch, SplitsLargeWorkIntoEvenRuns) {
  EXPECT_EQ(launch(3, 8, 1 << 30), (Threads{1, 1, 1, 2, 2, 2, 3, 3}));
  EXPECT_EQ(launch(3, 2, 1 << 30), (Threads{1, 2}));
  EXPECT_EQ(launch(2, 2, /*work=*/-1), (Threads{1, 2}));
  EXPECT_EQ(launch(1, 2, 1 << 30), (Threads{1, 1}));
  EXPECT_EQ(launch(2, 0, 1 << 30), Threads{});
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
