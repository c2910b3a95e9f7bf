//===- Launch.cpp - Running generated kernels on threads ------------------===//
//
// Each thread starts on its own even share of the tasks, so from one kernel to
// the next it meets the same part of a tensor, which may still be in its cache.
// Tasks and cores differ in speed, so a thread that is done helps the others.
// A task's result does not depend on who runs it.
//
//===----------------------------------------------------------------------===//

#include "Launch.h"

#include "Call.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <vector>

using namespace pdrt;

/// The least work that earns a thread. It takes about a microsecond in vector
/// code, as does handing it to a spinning worker and waiting for that.
static constexpr int64_t kWorkPerThread = 32768;

/// The least work that repays claiming it, which may move a cache line.
static constexpr int64_t kWorkPerClaim = 4 * kWorkPerThread;

/// A share of fewer claims than this is not worth dividing.
static constexpr int64_t kClaimsPerShare = 4;

/// The most work between two looks at the call's watch: some milliseconds.
static constexpr int64_t kWorkPerLook = int64_t{1} << 27;

namespace {

/// A kernel, and how many of its tasks are claimed at a time.
struct Launch {
  Kernel kernel;
  const int64_t *operands;
  int64_t fewest;
  int64_t most;
  Watch &watch;
};

/// The tasks of one thread that are not yet claimed.
struct alignas(kAlignment) Share {
  /// Claims and runs half of them at a time, until none is left.
  void drain(const Launch &launch) {
    int64_t first = next.load(std::memory_order_relaxed);
    while (first < end && !launch.watch.isOver()) {
      int64_t left = end - first;
      int64_t last = first + std::min({left, launch.most,
                                       std::max(launch.fewest, left / 2)});
      if (!next.compare_exchange_weak(first, last, std::memory_order_relaxed))
        continue;
      launch.kernel(launch.operands, first, last);
      first = next.load(std::memory_order_relaxed);
    }
  }

  std::atomic<int64_t> next = 0;
  int64_t end = 0;
};

} // namespace

void pdrt::runTasks(Call &call, Kernel kernel, const int64_t *operands,
                    int64_t tasks, int64_t work, int threads) {
  if (tasks <= 0)
    return;
  // An estimate that is negative has overflowed.
  if (work < 0)
    work = std::numeric_limits<int64_t>::max();
  int workers = static_cast<int>(
      std::min<int64_t>({threads, tasks, work / kWorkPerThread}));
  int64_t looks = work / kWorkPerLook + 1;
  int64_t most = (tasks - 1) / looks + 1;
  if (workers <= 1) {
    if (most == tasks)
      return kernel(operands, 0, tasks);
    return Share{0, tasks}.drain(
        {kernel, operands, most, most, call.getWatch()});
  }
  auto getFirstTask = [&](int64_t share) {
    return share * (tasks / workers) + std::min(share, tasks % workers);
  };

  const Team &team = call.getSession().team;
  int64_t claims = work / kWorkPerClaim;
  if (claims < workers * kClaimsPerShare)
    return team.runShares(workers, [=](int share) {
      kernel(operands, getFirstTask(share), getFirstTask(share + 1));
    });

  std::vector<Share> shares(workers);
  for (int share = 0; share < workers; ++share) {
    shares[share].next.store(getFirstTask(share), std::memory_order_relaxed);
    shares[share].end = getFirstTask(share + 1);
  }
  Launch launch{kernel, operands, std::max<int64_t>(tasks / claims, 1), most,
                call.getWatch()};
  team.runShares(workers, [&](int own) {
    for (int offset = 0; offset < workers; ++offset)
      shares[(own + offset) % workers].drain(launch);
  });
}

int32_t pdrtLaunch(Call *call, Kernel kernel, const int64_t *operands,
                   int64_t tasks, int64_t work, const char *label) {
  return call->guard(label, [&] {
    call->profile(label, [&] {
      runTasks(*call, kernel, operands, tasks, work,
               call->getSession().team.getThreads());
      return "generated";
    });
  });
}
