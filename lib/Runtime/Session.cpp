//===- Session.cpp - Running compiled code from a host --------------------===//

#include "PdOp/Runtime/Session.h"

#include "Call.h"
#include "SessionState.h"

#include <omp.h>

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
      threads(threads > 0 ? threads : omp_get_max_threads()),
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
                const std::vector<Input> &inputs, bool profile) {
  std::unique_lock turnstile(state.turnstile);
  std::shared_lock running(state.running);
  turnstile.unlock();
  Call call(state, inputs, profile);
  entry(&call);
  if (call.mayFitAlone())
    return std::nullopt;
  return call.takeResult();
}

static RunResult runAlone(Session::State &state, EntryPoint entry,
                          const std::vector<Input> &inputs, bool profile) {
  std::lock_guard turnstile(state.turnstile);
  std::lock_guard running(state.running);
  state.workspaces.clear();
  state.allocator->clear();
  Call call(state, inputs, profile);
  entry(&call);
  return call.takeResult();
}

RunResult Session::run(EntryPoint entry, const std::vector<Input> &inputs,
                       bool profile) const {
  try {
    // A call has no side effects, so it can start again. Whether it fits the
    // limit then depends on its inputs alone.
    if (std::optional<RunResult> result =
            runBesideOthers(*state, entry, inputs, profile))
      return std::move(*result);
    return runAlone(*state, entry, inputs, profile);
  } catch (const std::bad_alloc &) {
    return {kOutOfMemory, {}, {}};
  }
}

void Session::releaseMemory() const {
  state->workspaces.clear();
  state->allocator->clear();
  state->arenaPlans.clear();
  state->oneDnn.forgetPlans();
  returnFreedMemory();
}

int Session::getThreads() const { return state->threads; }

int64_t Session::getWorkingMemory() const {
  return state->getBudget().getUsed();
}
