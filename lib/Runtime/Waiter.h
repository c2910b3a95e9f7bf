//===- Waiter.h - Waiting for another thread --------------------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_WAITER_H
#define PDOP_LIB_RUNTIME_WAITER_H

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <emmintrin.h>
#include <semaphore.h>
#include <thread>

namespace pdrt {
inline long tune(const char *n, long d) {
  const char *v = std::getenv(n);
  return v ? std::atol(v) : d;
}

/// Lets one thread at a time wait for a condition on atomic variables. It spins
/// for about as long as sleeping and waking would take, and then sleeps.
class Waiter {
public:
  Waiter() { sem_init(&wakeUps, /*pshared=*/0, /*value=*/0); }
  Waiter(const Waiter &) = delete;
  Waiter &operator=(const Waiter &) = delete;
  ~Waiter() { sem_destroy(&wakeUps); }

  template <typename Condition>
  void waitUntil(Condition isMet) {
    while (!spinUntil(isMet)) {
      isAsleep = true;
      if (isMet() && isAsleep.exchange(false))
        return;
      // A signal may end the wait early.
      while (sem_wait(&wakeUps) != 0)
        continue;
    }
  }

  /// Call this after making the condition true.
  void wake() {
    if (isAsleep && isAsleep.exchange(false))
      sem_post(&wakeUps);
  }

private:
  using Clock = std::chrono::steady_clock;

  template <typename Condition>
  static bool spinUntil(Condition isMet) {
    static const std::chrono::microseconds kSpinBeforeYielding(
        tune("T_YIELD", 20));
    static const std::chrono::microseconds kSpinBeforeSleeping(
        tune("T_SLEEP", 200));
    if (isMet())
      return true;
    for (Clock::time_point start = Clock::now(); !isMet();) {
      Clock::duration spun = Clock::now() - start;
      if (spun > kSpinBeforeSleeping)
        return false;
      // The thread that is awaited may be waiting for this core.
      if (spun > kSpinBeforeYielding)
        std::this_thread::yield();
      else
        _mm_pause();
    }
    return true;
  }

  std::atomic<bool> isAsleep = false;
  sem_t wakeUps;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_WAITER_H
