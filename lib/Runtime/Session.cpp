//===- Session.cpp - Running compiled code from a host --------------------===//

#include "PdOp/Runtime/Session.h"

#include "Call.h"
#include "PdOp/Runtime/Host.h"
#include "SessionState.h"

using namespace pdrt;

static std::vector<const void *> getAddresses(const Weights &weights) {
  std::vector<const void *> addresses;
  addresses.reserve(weights.offsets.size());
  for (int64_t offset : weights.offsets)
    addresses.push_back(weights.pages.get() + offset);
  return addresses;
}

Session::State::State(Weights weights, int threads,
                      std::shared_ptr<Allocator> allocator)
    : weights(std::move(weights)), weightAddresses(getAddresses(this->weights)),
      team(threads > 0 ? threads : getDefaultThreads()),
      allocator(std::move(allocator)) {}

Session::Session(Weights weights, int threads, int64_t memoryLimit)
    : state(std::make_unique<State>(
          std::move(weights), threads,
          std::make_shared<Allocator>(memoryLimit,
                                      /*mapsLargeBuffers=*/true))) {}

Session::~Session() = default;

/// Returns nothing if the call lacked memory that others may hold.
static std::optional<RunResult>
runBesideOthers(Session::State &state, EntryPoint entry,
                const std::vector<Input> &inputs, bool profile, Watch &watch) {
  std::unique_lock turnstile(state.turnstile, std::defer_lock);
  watch.acquire(turnstile);
  std::shared_lock running(state.running);
  turnstile.unlock();
  Call call(state, inputs, profile, watch);
  entry(&call);
  if (call.mayFitAlone())
    return std::nullopt;
  return call.takeResult();
}

static RunResult runAlone(Session::State &state, EntryPoint entry,
                          const std::vector<Input> &inputs, bool profile,
                          Watch &watch) {
  std::unique_lock turnstile(state.turnstile, std::defer_lock);
  watch.acquire(turnstile);
  std::unique_lock running(state.running, std::defer_lock);
  watch.acquire(running);
  state.workspaces.clear();
  state.allocator->clear();
  Call call(state, inputs, profile, watch);
  entry(&call);
  return call.takeResult();
}

RunResult Session::run(EntryPoint entry, const std::vector<Input> &inputs,
                       const RunOptions &options) const {
  try {
    Watch watch(options);
    // A call has no side effects, so it can start again. Whether it fits the
    // limit then depends on its inputs alone.
    if (std::optional<RunResult> result =
            runBesideOthers(*state, entry, inputs, options.profile, watch))
      return std::move(*result);
    return runAlone(*state, entry, inputs, options.profile, watch);
  } catch (const std::bad_alloc &) {
    return {kOutOfMemory, {}, {}};
  } catch (const std::exception &error) {
    return {error.what(), {}, {}};
  }
}

void Session::releaseMemory() const {
  state->workspaces.clear();
  state->allocator->clear();
  state->arenaPlans.clear();
  if (std::lock_guard lock(state->libraryLock); state->library)
    state->library->forgetPlans();
  returnFreedMemory();
}

void Session::trimMemory() const {
  state->workspaces.trim();
  state->allocator->trim();
}

int Session::getThreads() const { return state->team.getThreads(); }

int64_t Session::getWorkingMemory() const {
  return state->getBudget().getUsed();
}
