//===- Watch.h - Ending a call early ----------------------------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_WATCH_H
#define PDOP_LIB_RUNTIME_WATCH_H

#include "FloatMode.h"
#include "PdOp/Runtime/Session.h"

#include <atomic>
#include <chrono>
#include <thread>

namespace pdrt {

/// Follows a call's time limit and its host's wish to stop it.
class Watch {
public:
  using Clock = std::chrono::steady_clock;

  /// Starts the clock, on the thread that makes the call.
  explicit Watch(RunOptions options) : options(std::move(options)) {}

  /// Any thread may ask. Once this is true, it stays so.
  bool isOver() noexcept;
  /// Throws the reason if `isOver`.
  void check();

  /// Takes a timed lock, unless the call is over first.
  template <typename Lock>
  void acquire(Lock &lock) {
    while (!lock.try_lock_for(kPollInterval))
      check();
  }

private:
  enum class Verdict : uint8_t { GoOn, OutOfTime, Stopped };

  /// Python has to wait for its interpreter lock to answer.
  static constexpr std::chrono::milliseconds kPollInterval{100};

  const RunOptions options;
  const Clock::time_point began = Clock::now();
  const std::thread::id caller = std::this_thread::get_id();
  const unsigned callerFloatMode = FloatMode::getCurrent();
  Clock::time_point lastPoll = began;
  std::atomic<Verdict> verdict = Verdict::GoOn;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_WATCH_H
