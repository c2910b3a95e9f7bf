//===- ThreadMode.cpp - The settings that a call runs under ---------------===//

#include "ThreadMode.h"

#include <algorithm>
#include <omp.h>
#include <pmmintrin.h>

using namespace pdrt;

/// Trained weights often hold subnormal numbers, and a multiplication by one
/// can take a hundred times as long.
static constexpr unsigned kFloatMode = _MM_MASK_MASK | _MM_ROUND_NEAREST |
                                       _MM_FLUSH_ZERO_ON |
                                       _MM_DENORMALS_ZERO_ON;

ThreadMode::ThreadMode(int threads)
    : callerFloatMode(_mm_getcsr()), callerThreads(omp_get_max_threads()),
      callerAllowsFewer(omp_get_dynamic()) {
  _mm_setcsr(kFloatMode);
  // oneDNN divides its work by this setting, and leaves the shares of any
  // threads that do not turn up undone.
  bool canStartTeam = omp_get_active_level() < omp_get_max_active_levels();
  omp_set_dynamic(0);
  omp_set_num_threads(canStartTeam ? std::min(threads, omp_get_thread_limit())
                                   : 1);
}

ThreadMode::~ThreadMode() {
  omp_set_num_threads(callerThreads);
  omp_set_dynamic(callerAllowsFewer);
  _mm_setcsr(callerFloatMode);
}
