//===- Launch.cpp - Running generated kernels on threads ------------------===//

#include "Call.h"

#include <algorithm>
#include <omp.h>

using namespace pdrt;

/// The least work that earns a thread. It takes about a microsecond in vector
/// code, as does waking a spinning thread and waiting for it.
static constexpr int64_t kWorkPerThread = 32768;

static void runTasks(Kernel kernel, const int64_t *operands, int64_t tasks,
                     int64_t work, int threads) {
  if (tasks <= 0)
    return;
  int64_t useful = std::min<int64_t>(threads, tasks);
  // An estimate that is negative has overflowed.
  if (work >= 0)
    useful = std::min(useful, work / kWorkPerThread);
  if (useful <= 1) {
    kernel(operands, 0, tasks);
    return;
  }

  // The whole team starts even if part of it idles, because OpenMP is slow to
  // resize one.
#pragma omp parallel num_threads(threads)
  {
    int64_t workers = std::min<int64_t>(useful, omp_get_num_threads());
    int64_t worker = omp_get_thread_num();
    auto getFirstTask = [&](int64_t index) {
      return index * (tasks / workers) + std::min(index, tasks % workers);
    };
    if (worker < workers)
      kernel(operands, getFirstTask(worker), getFirstTask(worker + 1));
  }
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
