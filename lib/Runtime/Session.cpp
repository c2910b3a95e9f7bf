//===- Session.cpp - Running compiled code from a host --------------------===//

#include "PdOp/Runtime/Session.h"

#include "Call.h"
#include "SessionState.h"

#include <omp.h>

using namespace pdrt;

static std::vector<const void *>
getAddresses(const std::vector<Buffer> &buffers) {
  std::vector<const void *> addresses;
  addresses.reserve(buffers.size());
  for (const Buffer &buffer : buffers)
    addresses.push_back(buffer.get());
  return addresses;
}

Session::State::State(std::vector<Buffer> weights, int threads)
    : weights(std::move(weights)), weightAddresses(getAddresses(this->weights)),
      threads(threads > 0 ? threads : omp_get_max_threads()) {}

Session::Session(std::vector<Buffer> weights, int threads)
    : state(std::make_unique<State>(std::move(weights), threads)) {}

Session::~Session() = default;

RunResult Session::run(EntryPoint entry, const std::vector<Input> &inputs,
                       bool profile) const {
  try {
    Call call(*state, inputs, profile);
    entry(&call);
    return call.takeResult();
  } catch (const std::bad_alloc &) {
    return {kOutOfMemory, {}, {}};
  }
}

int Session::getThreads() const { return state->threads; }
