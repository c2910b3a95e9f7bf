//===- HostTest.cpp - The process's share of its machine ------------------===//

#include "PdOp/Runtime/Host.h"

#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <map>
#include <sched.h>
#include <thread>

using namespace pdrt;

namespace {

/// A folder that stands in for the root of the file system.
class FakeRoot {
public:
  FakeRoot(const std::string &memberships,
           const std::map<std::string, std::string> &limits) {
    EXPECT_TRUE(mkdtemp(path.data()));
    write("proc/self/cgroup", memberships);
    for (const auto &[name, text] : limits)
      write("sys/fs/cgroup/" + name, text);
  }
  ~FakeRoot() { std::filesystem::remove_all(path); }

  std::string path = testing::TempDir() + "root-XXXXXX";

private:
  void write(const std::string &name, const std::string &text) const {
    std::filesystem::path file = path + "/" + name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << text << '\n';
  }
};

} // namespace

TEST(Host, AContainerHasLessMemory) {
  for (const FakeRoot &root :
       {FakeRoot("0::/pod/app",
                 {{"pod/app/memory.max", "max"}, {"pod/memory.max", "1000"}}),
        FakeRoot("0::/", {{"memory.max", "1000"}}),
        FakeRoot("5:cpu:/other\n4:memory:/pod",
                 {{"memory/pod/memory.limit_in_bytes", "1000"}})})
    EXPECT_EQ(findTotalMemory(root.path), 1000);
}

TEST(Host, AQuotaLimitsTheCpus) {
  for (const FakeRoot &root :
       {FakeRoot("0::/pod/app", {{"pod/app/cpu.max", "max 100000"},
                                 {"pod/cpu.max", "50000 100000"}}),
        FakeRoot("4:cpuset:/other\n3:cpu,cpuacct:/not/mounted",
                 {{"cpu/cpu.cfs_quota_us", "100000"},
                  {"cpu/cpu.cfs_period_us", "100000"}})})
    EXPECT_EQ(countUsableCpus(root.path), 1);
}

TEST(Host, AQuotaIsRoundedUp) {
  int unlimited = countUsableCpus(FakeRoot("0::/", {}).path);
  FakeRoot root("0::/", {{"cpu.max", "150000 100000"}});
  EXPECT_EQ(countUsableCpus(root.path), std::min(unlimited, 2));
}

TEST(Host, TheAffinityMaskLimitsTheCpus) {
  std::thread([] {
    cpu_set_t one = {};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof(one), &one), 0);
    EXPECT_EQ(countUsableCpus(), 1);
  }).join();
}

TEST(Host, OmpNumThreadsSetsTheDefault) {
  std::pair<const char *, int> settings[] = {{"5", 5},
                                             {" 3,2", 3},
                                             {"99999", kMaxThreads},
                                             {"0", countUsableCpus()},
                                             {"many", countUsableCpus()}};
  for (auto [text, threads] : settings) {
    setenv("OMP_NUM_THREADS", text, /*replace=*/1);
    EXPECT_EQ(getDefaultThreads(), threads) << text;
  }
  unsetenv("OMP_NUM_THREADS");
}
