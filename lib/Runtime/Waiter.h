//===- Waiter.h - Waiting for another thread --------------------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_WAITER_H
#define PDOP_LIB_RUNTIME_WAITER_H

#include <atomic>
#include <chrono>
#include <optional>
#include <semaphore.h>

namespace pdrt {

/// Lets one thread at a time wait for a condition on atomic variables. It spins
/// for about as long as sleeping and waking would take, and then sleeps.
class Waiter {
public:
  Waiter() { sem_init(&wakeUps, /*pshared=*/0, /*value=*/0); }
  Waiter(const Waiter &) = delete;
  Waiter &operator=(const Waiter &) = delete;
  ~Waiter() { sem_destroy(&wakeUps); }

  /// Without `maySpin` it sleeps at once, and leaves its core to others.
  template <typename Condition>
  void waitUntil(Condition isMet, bool maySpin) {
    while (!(maySpin ? spinUntil(isMet) : isMet())) {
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

  static constexpr std::chrono::microseconds kLongestSpin{200};

  static void relax() {
#ifdef __x86_64__
    __builtin_ia32_pause();
#else
    // Arm's `yield` takes no time on most cores.
    constexpr int kFullSystem = 15;
    __builtin_arm_isb(kFullSystem);
#endif
  }

  /// It does not yield: beside a busy process, that forfeits a whole time
  /// slice.
  template <typename Condition>
  static bool spinUntil(Condition isMet) {
    constexpr int kChecksPerLookAtClock = 64;
    std::optional<Clock::time_point> start;
    while (true) {
      for (int check = 0; check < kChecksPerLookAtClock; ++check) {
        if (isMet())
          return true;
        relax();
      }
      if (!start)
        start = Clock::now();
      else if (Clock::now() - *start > kLongestSpin)
        return false;
    }
  }

  std::atomic<bool> isAsleep = false;
  sem_t wakeUps;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_WAITER_H
