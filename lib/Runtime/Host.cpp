//===- Host.cpp - What the process may use of its machine -----------------===//

#include "PdOp/Runtime/Host.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <sched.h>
#include <unistd.h>
#include <vector>

using namespace pdrt;

/// The folders of the process's control group and of those above it, in either
/// version of cgroups. A limit may be on any of them.
static std::vector<std::string> listGroups(const std::string &root,
                                           const std::string &controller) {
  std::vector<std::string> folders;
  std::ifstream memberships(root + "/proc/self/cgroup");
  std::string id, controllers, group;
  while (std::getline(memberships, id, ':') &&
         std::getline(memberships, controllers, ':') &&
         std::getline(memberships, group)) {
    std::string mount = root + "/sys/fs/cgroup";
    if (("," + controllers + ",").find("," + controller + ",") !=
        std::string::npos)
      mount += "/" + controller;
    else if (!controllers.empty())
      continue;
    for (group += '/'; group.find('/') != std::string::npos;) {
      group.erase(group.rfind('/'));
      folders.push_back(mount + group + '/');
    }
  }
  return folders;
}

/// Returns 0 if the file is absent, or has a word such as "max" there.
static int64_t readNumber(const std::string &path, int position = 0) {
  std::ifstream file(path);
  int64_t number = 0;
  for (int index = 0; index <= position; ++index)
    file >> number;
  return file ? number : 0;
}

int pdrt::countUsableCpus(const std::string &root) {
  // One set has room for 1,024 CPUs, and Linux may be built for 8,192.
  std::array<cpu_set_t, 8> mask = {};
  sched_getaffinity(/*pid=*/0, sizeof(mask), mask.data());
  int64_t cpus = std::max(CPU_COUNT_S(sizeof(mask), mask.data()), 1);
  auto applyQuota = [&](int64_t quota, int64_t period) {
    if (quota > 0 && period > 0)
      cpus = std::min(cpus, (quota - 1) / period + 1);
  };
  for (const std::string &group : listGroups(root, "cpu")) {
    applyQuota(readNumber(group + "cpu.max"), readNumber(group + "cpu.max", 1));
    applyQuota(readNumber(group + "cpu.cfs_quota_us"),
               readNumber(group + "cpu.cfs_period_us"));
  }
  return static_cast<int>(cpus);
}

int pdrt::getDefaultThreads() {
  // In a list, the numbers after the first are for nested parallelism.
  const char *setting = std::getenv("OMP_NUM_THREADS");
  long threads = setting ? std::strtol(setting, nullptr, 10) : 0;
  return static_cast<int>(
      std::min<long>(threads > 0 ? threads : countUsableCpus(), kMaxThreads));
}

int64_t pdrt::findTotalMemory(const std::string &root) {
  int64_t total = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE);
  for (const std::string &group : listGroups(root, "memory"))
    for (const char *file : {"memory.max", "memory.limit_in_bytes"})
      if (int64_t limit = readNumber(group + file); limit > 0)
        total = std::min(total, limit);
  return total;
}
