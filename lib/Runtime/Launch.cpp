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
#include <omp.h>
#include <vector>

using namespace pdrt;

/// The least work that earns a thread. It takes about a microsecond in vector
/// code, as does waking a spinning thread and waiting for it.
static constexpr int64_t kWorkPerThread = 32768;

/// The least work that repays claiming it, which may move a cache line.
static constexpr int64_t kWorkPerClaim = 4 * kWorkPerThread;

/// A share of fewer claims than this is not worth dividing.
static constexpr int64_t kClaimsPerShare = 4;

namespace {

/// The tasks of one thread that are not yet claimed.
struct alignas(kAlignment) Share {
  /// Claims and runs half of them, but at least `fewest`, until none is left.
  void drain(Kernel kernel, const int64_t *operands, int64_t fewest) {
    int64_t first = next.load(std::memory_order_relaxed);
    while (first < end) {
      int64_t left = end - first;
      int64_t last = first + std::min(left, std::max(fewest, left / 2));
      if (!next.compare_exchange_weak(first, last, std::memory_order_relaxed))
        continue;
      kernel(operands, first, last);
      first = next.load(std::memory_order_relaxed);
    }
  }

  std::atomic<int64_t> next = 0;
  int64_t end = 0;
};

} // namespace

void pdrt::runTasks(Kernel kernel, const int64_t *operands, int64_t tasks,
                    int64_t work, int threads) {
  if (tasks <= 0)
    return;
  // An estimate that is negative has overflowed.
  if (work < 0)
    work = std::numeric_limits<int64_t>::max();
  int64_t workers = std::min<int64_t>({threads, tasks, work / kWorkPerThread});
  if (workers <= 1) {
    kernel(operands, 0, tasks);
    return;
  }
  auto getFirstTask = [&](int64_t share) {
    return share * (tasks / workers) + std::min(share, tasks % workers);
  };

  // The whole team starts even if part of it idles, because OpenMP is slow to
  // resize one. It may also be smaller than was asked for.
  int64_t claims = work / kWorkPerClaim;
  if (claims < workers * kClaimsPerShare) {
#pragma omp parallel num_threads(threads)
    for (int64_t share = omp_get_thread_num(); share < workers;
         share += omp_get_num_threads())
      kernel(operands, getFirstTask(share), getFirstTask(share + 1));
    return;
  }

  std::vector<Share> shares(workers);
  for (int64_t share = 0; share < workers; ++share) {
    shares[share].next.store(getFirstTask(share), std::memory_order_relaxed);
    shares[share].end = getFirstTask(share + 1);
  }
  int64_t fewest = std::max<int64_t>(tasks / claims, 1);
#pragma omp parallel num_threads(threads)
  if (int64_t own = omp_get_thread_num(); own < workers)
    for (int64_t offset = 0; offset < workers; ++offset)
      shares[(own + offset) % workers].drain(kernel, operands, fewest);
}

void pdrtLaunch(Call *call, Kernel kernel, const int64_t *operands,
                int64_t tasks, int64_t work, const char *label) {
  call->guard(label, [&] {
    call->profile(label, [&] {
      runTasks(kernel, operands, tasks, work, call->getSession().threads);
      return "generated";
    });
  });
}
