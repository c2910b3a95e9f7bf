//===- Call.h - One run of a compiled function ------------------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_CALL_H
#define PDOP_LIB_RUNTIME_CALL_H

#include "FloatMode.h"
#include "Heap.h"
#include "SessionState.h"
#include "Watch.h"

#include <chrono>
#include <exception>
#include <list>
#include <queue>

namespace pdrt {

/// Short enough for a `std::string` to hold without allocating.
constexpr const char *kOutOfMemory = "out of memory";

/// Lives on the thread that runs the function. Inside the runtime, failures are
/// exceptions; `guard` turns them into a status before they reach compiled
/// code.
class Call {
public:
  Call(Session::State &session, const std::vector<Input> &inputs, bool profile,
       Watch &watch);
  Call(const Call &) = delete;
  Call &operator=(const Call &) = delete;

  Session::State &getSession() { return session; }
  Watch &getWatch() { return watch; }
  Workspace &getWorkspace() { return workspace.get(); }
  const int64_t *getInput(int64_t index) const { return inputs[index].data(); }

  /// See the functions of Abi.h that these implement.
  void placeBuffers(int64_t count, const int64_t *lifetimes,
                    const int64_t *bytes, void **addresses);
  void *allocate(int64_t bytes) { return heap.allocate(bytes); }
  int64_t getAllocatedBytes(const void *address) const {
    return heap.getBytes(address);
  }
  void enterLoop() { loops.push_back({heap.getCount(), arenasInUse}); }
  void endIteration(int64_t count, const int64_t *buffers);
  void leaveLoop() { loops.pop_back(); }
  void addOutput(void *data, int64_t elementBytes, std::vector<int64_t> shape);

  /// Records "label: message", or the message alone if there is no label. The
  /// first failure of a call is the one kept.
  void fail(const char *label, const char *message) noexcept;

  /// Runs `action`, and returns the status that compiled code expects. That is
  /// a failure if the call is over, since `action` may then have left work out.
  template <typename Action>
  int32_t guard(const char *label, Action action) noexcept {
    try {
      action();
      watch.check();
      return 0;
    } catch (const std::bad_alloc &) {
      fail(label, kOutOfMemory);
    } catch (const OverBudget &error) {
      isCrowdedOut = !result.error && error.fitsAlone;
      fail(label, error.what());
    } catch (const std::exception &error) {
      fail(label, error.what());
    }
    return 1;
  }

  /// Runs `action`, which returns the name of its implementation, as one event
  /// of the profile.
  template <typename Action>
  void profile(const char *label, Action action) {
    if (!profiling) {
      action();
      return;
    }
    double start = getSeconds();
    auto implementation = action();
    addEvent(label, implementation, start, getSeconds() - start);
  }

  bool isProfiling() const { return profiling; }
  /// Since the call began.
  double getSeconds() const {
    return std::chrono::duration<double>(Clock::now() - began).count();
  }
  /// Takes the oldest cost that no event has taken.
  void addEvent(const char *label, std::string implementation, double start,
                double seconds);
  void count(Cost cost) {
    if (profiling)
      costs.push(cost);
  }

  /// Whether the call failed for want of memory that other calls may hold.
  bool mayFitAlone() const { return isCrowdedOut; }

  /// Ends the call. One that failed has no outputs.
  RunResult takeResult();

  /// Gives up the buffers of `allocate`, so that they outlive the call.
  void releaseAllocations();

private:
  /// What was in use when a running loop began.
  struct LoopStart {
    size_t allocations;
    size_t arenas;
  };

  using Clock = std::chrono::steady_clock;

  Session::State &session;
  Watch &watch;
  WorkspacePool::Lease workspace;
  size_t arenasInUse = 0;
  /// Each input's address, then its extents.
  std::vector<std::vector<int64_t>> inputs;
  Heap heap;
  std::vector<LoopStart> loops;
  RunResult result;
  bool isCrowdedOut = false;
  bool profiling;
  Clock::time_point began = Clock::now();
  std::queue<Cost, std::list<Cost>> costs;
  Team::Caller caller;
  FloatMode mode{FloatMode::kForKernels};
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_CALL_H
