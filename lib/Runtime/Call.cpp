//===- Call.cpp - One run of a compiled function --------------------------===//

#include "Call.h"

#include "PdOp/Runtime/Escape.h"

#include <algorithm>
#include <array>
#include <cstring>

using namespace pdrt;

static bool hasNoElements(const std::vector<int64_t> &shape) {
  return std::find(shape.begin(), shape.end(), 0) != shape.end();
}

static std::vector<int64_t> describeInput(const Input &input) {
  // Kernels clamp an index before they check it, so they may read the first
  // element of a tensor that has none.
  alignas(kAlignment) static constexpr std::array<std::byte, kAlignment>
      dummy{};
  const void *data = hasNoElements(input.shape) ? dummy.data() : input.data;
  std::vector<int64_t> description(1 + input.shape.size());
  description[0] = reinterpret_cast<intptr_t>(data);
  std::copy(input.shape.begin(), input.shape.end(), description.begin() + 1);
  return description;
}

Call::Call(Session::State &session, const std::vector<Input> &inputs,
           bool profile, Watch &watch)
    : session(session), watch(watch), workspace(session.workspaces),
      heap(*session.allocator), profiling(profile) {
  this->inputs.reserve(inputs.size());
  for (const Input &input : inputs)
    this->inputs.push_back(describeInput(input));
}

void Call::placeBuffers(int64_t count, const int64_t *lifetimes,
                        const int64_t *bytes, void **addresses) {
  PlanKey &key = getWorkspace().key;
  key.assign({reinterpret_cast<intptr_t>(lifetimes)});
  key.insert(key.end(), bytes, bytes + count);
  std::shared_ptr<const ArenaPlan> plan = session.arenaPlans.get(
      key, [&] { return planArena(count, lifetimes, bytes); });

  std::deque<ReusableBlock> &arenas = getWorkspace().arenas;
  if (arenasInUse == arenas.size())
    arenas.emplace_back();
  std::byte *base =
      arenas[arenasInUse++].reserve(plan->bytes, session.getBudget());
  for (int64_t buffer = 0; buffer < count; ++buffer)
    addresses[buffer] = base + plan->offsets[buffer];
}

void Call::endIteration(int64_t count, const int64_t *buffers) {
  std::vector<const void *> kept(count);
  for (const void *&address : kept) {
    std::memcpy(static_cast<void *>(&address), buffers, sizeof(address));
    buffers += 2 + buffers[1];
  }
  heap.collect(loops.back().allocations, kept);
  arenasInUse = loops.back().arenas;
}

void Call::addOutput(void *data, int64_t elementBytes,
                     std::vector<int64_t> shape) {
  if (Buffer owned = heap.take(data)) {
    result.outputs.push_back({std::move(owned), std::move(shape)});
    return;
  }

  int64_t bytes = hasNoElements(shape) ? 0 : elementBytes;
  for (int64_t extent : shape)
    bytes = multiplySizes(bytes, extent);
  Buffer copy = heap.take(heap.allocate(bytes));
  std::memcpy(copy.get(), data, bytes);
  result.outputs.push_back({std::move(copy), std::move(shape)});
}

void Call::addEvent(const char *label, std::string implementation, double start,
                    double seconds) {
  result.profile.push_back({label, std::move(implementation), seconds, start});
  if (costs.empty())
    return;
  result.profile.back().cost = costs.front();
  costs.pop();
}

void Call::fail(const char *label, const char *message) noexcept {
  if (result.error)
    return;
  try {
    result.error = *label ? escape(label) + ": " + message : message;
  } catch (const std::bad_alloc &) {
    result.error = kOutOfMemory;
  }
}

RunResult Call::takeResult() {
  if (result.error)
    result.outputs.clear();
  return std::move(result);
}

void Call::releaseAllocations() {
  heap.abandon();
  for (Output &output : result.outputs)
    static_cast<void>(output.data.release());
}
