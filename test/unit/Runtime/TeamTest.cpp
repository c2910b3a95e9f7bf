//===- TeamTest.cpp - The process's pool of threads -----------------------===//

#include "RunBody.h"

#include <atomic>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <thread>

using namespace pdrt;
using namespace pdrt::test;
using namespace std::chrono_literals;

/// Each thread gets one range of tasks.
static constexpr int64_t kModerateWork = 1 << 18;

/// Runs `action` on two threads at once, so one of them is a worker.
static void runOnBoth(const Session &session,
                      const std::function<void()> &action) {
  std::atomic<int> arrived = 0;
  runBody(session, [&](Call *call) {
    launchRanges(call, 2, kModerateWork, [&](int64_t, int64_t) {
      for (++arrived; arrived < 2;)
        std::this_thread::yield();
      action();
    });
  });
}

static int countWorkers() {
  int count = 0;
  for (const auto &task :
       std::filesystem::directory_iterator("/proc/self/task")) {
    std::string name;
    std::ifstream(task.path() / "comm") >> name;
    count += name == "pdop-worker";
  }
  return count;
}

/// A child starts with no workers, whatever the tests before it have done.
static void expectInChild(const std::function<bool()> &holds) {
  pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(holds() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST(Team, SessionsShareTheirWorkersAlsoAfterAFork) {
  runOnBoth(Session({}, 2), [] {});
  expectInChild([] {
    Session first({}, 2), second({}, 2);
    runOnBoth(first, [] {});
    runOnBoth(second, [] {});
    return countWorkers() == 1;
  });
}

TEST(Team, ManyCallersGetTheirResultsAndNoMoreWorkers) {
  expectInChild([] {
    Session session({}, 3);
    std::atomic<bool> isRight = true;
    std::vector<std::thread> callers(8);
    for (std::thread &caller : callers)
      caller = std::thread([&] {
        for (int round = 0; round < 500; ++round) {
          std::vector<int> runs(5);
          runBody(session, [&](Call *call) {
            launchRanges(call, 5, kModerateWork,
                         [&](int64_t begin, int64_t end) {
                           for (int64_t task = begin; task < end; ++task)
                             ++runs[task];
                         });
          });
          if (runs != std::vector<int>(5, 1))
            isRight = false;
        }
      });
    for (std::thread &caller : callers)
      caller.join();
    return isRight && countWorkers() <= 2;
  });
}

TEST(Team, AWorkerThatCannotRunHoldsNothingUp) {
  expectInChild([] {
    Session session({}, 2);
    pthread_t caller = pthread_self(), worker = caller;
    runOnBoth(session, [&] {
      if (pthread_self() != caller)
        worker = pthread_self();
    });
    // Workers take no signals but faults. This handler never returns.
    static std::atomic<bool> isStuck = false;
    std::signal(SIGFPE, [](int) {
      for (isStuck = true;;)
        pause();
    });
    pthread_kill(worker, SIGFPE);
    while (!isStuck)
      std::this_thread::yield();
    int64_t done = 0;
    runBody(session, [&](Call *call) {
      launchRanges(call, 2, kModerateWork,
                   [&](int64_t begin, int64_t end) { done += end - begin; });
    });
    return done == 2;
  });
}

TEST(Team, IdleWorkersSleep) {
  runOnBoth(Session({}, 2), [] {});
  auto isAtRest = [] {
    std::clock_t before = std::clock();
    std::this_thread::sleep_for(20ms);
    return std::clock() - before < CLOCKS_PER_SEC / 500;
  };
  EXPECT_TRUE(isAtRest() || isAtRest() || isAtRest());
}

TEST(Team, WorkersLeaveSignalsToTheHost) {
  std::atomic<int> blocking = 0;
  runOnBoth(Session({}, 2), [&] {
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    blocking += sigismember(&blocked, SIGUSR1);
  });
  EXPECT_EQ(blocking, 1);
}
