//===- Abi.cpp - What compiled code calls ---------------------------------===//

#include "PdOp/Runtime/Abi.h"

#include "Call.h"

#include <cstdio>

using namespace pdrt;

const int64_t *pdrtInput(Call *call, int64_t index) {
  return call->getInput(index);
}

const void *const *pdrtWeights(Call *call) {
  return call->getSession().weightAddresses.data();
}

int32_t pdrtOutput(Call *call, void *data, int64_t elementBytes, int64_t rank,
                   const int64_t *extents) {
  return call->guard("", [&] {
    call->addOutput(data, elementBytes, {extents, extents + rank});
  });
}

int32_t pdrtPlanArena(Call *call, int64_t count, const int64_t *lifetimes,
                      const int64_t *bytes, void **addresses) {
  return call->guard(
      "", [&] { call->placeBuffers(count, lifetimes, bytes, addresses); });
}

int32_t pdrtAllocate(Call *call, int64_t bytes, void **address) {
  return call->guard("", [&] { *address = call->allocate(bytes); });
}

void pdrtCount(Call *call, int64_t flops, int64_t bytes) {
  call->guard("", [&] {
    call->count({static_cast<double>(flops), static_cast<double>(bytes)});
  });
}

int32_t pdrtEnterLoop(Call *call, const int64_t * /*constants*/,
                      const int64_t * /*operands*/, const char *label) {
  return call->guard(label, [&] { call->enterLoop(); });
}

int32_t pdrtEndIteration(Call *call, const int64_t *constants,
                         const int64_t *operands, const char *label) {
  return call->guard(label,
                     [&] { call->endIteration(constants[0], operands); });
}

int32_t pdrtLeaveLoop(Call *call, const int64_t * /*constants*/,
                      const int64_t * /*operands*/, const char * /*label*/) {
  call->leaveLoop();
  return 0;
}

void pdrtFail(Call *call, const char *message) { call->fail("", message); }

//===----------------------------------------------------------------------===//
// Standalone modules
//===----------------------------------------------------------------------===//

namespace {

/// A call with a session and a watch of its own, which as earlier bases outlive
/// it.
struct StandaloneCall : Session::State, Watch, Call {
  StandaloneCall()
      : State(/*weights=*/{}, /*threads=*/0,
              std::make_shared<Allocator>(Session::kNoLimit,
                                          /*mapsLargeBuffers=*/false)),
        Watch(RunOptions()),
        Call(*this, /*inputs=*/{}, /*profile=*/false, *this) {}
};

} // namespace

[[noreturn]] static void exitWithError(const char *message) {
  std::fprintf(stderr, "error: %s\n", message);
  std::exit(1);
}

Call *pdrtBeginStandalone() {
  try {
    return new StandaloneCall();
  } catch (const std::exception &error) {
    exitWithError(error.what());
  }
}

void pdrtEndStandalone(Call *call) {
  call->releaseAllocations();
  std::optional<std::string> error = call->takeResult().error;
  delete static_cast<StandaloneCall *>(call);
  if (error)
    exitWithError(error->c_str());
}
