//===- Session.h - Running compiled code from a host ------------*- C++ -*-===//
//
// What a host program needs to call a compiled model.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_RUNTIME_SESSION_H
#define PDOP_RUNTIME_SESSION_H

#include "PdOp/Runtime/Abi.h"

#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pdrt {

struct FreeDeleter {
  void operator()(void *memory) const { std::free(memory); }
};

/// Memory that is aligned to 64 bytes.
using Buffer = std::unique_ptr<void, FreeDeleter>;

/// Returns null if there is no room. Even an empty buffer has an address.
Buffer allocateBuffer(int64_t bytes);

/// A dense row-major tensor that the call only reads.
struct Input {
  const void *data;
  std::vector<int64_t> shape;
};

/// A dense row-major tensor that the caller owns.
struct Output {
  Buffer data;
  std::vector<int64_t> shape;
};

/// The work of a kernel or library call.
struct Cost {
  /// Floating-point operations. A fused multiply-add is two.
  double flops = 0;
  /// The memory that it reads and writes, each element counted once.
  double bytes = 0;
};

/// One kernel or library call of a profiled run.
struct ProfileEvent {
  /// The ops and the layer that it computes.
  std::string label;
  /// "generated", or oneDNN's name for its implementation.
  std::string implementation;
  double seconds;
  /// In seconds since the call began.
  double start = 0;
  Cost cost = {};
};

struct RunResult {
  std::optional<std::string> error;
  std::vector<Output> outputs;
  std::vector<ProfileEvent> profile;
};

/// A model's weights, and the bounded caches that its calls share. Any number
/// of threads may call `run` at once.
class Session {
public:
  /// With `threads` 0, OpenMP chooses the number.
  Session(std::vector<Buffer> weights, int threads);
  ~Session();

  /// `inputs` must have the types that `entry` was compiled for.
  RunResult run(EntryPoint entry, const std::vector<Input> &inputs,
                bool profile = false) const;

  int getThreads() const;

  struct State;

private:
  std::unique_ptr<State> state;
};

} // namespace pdrt

#endif // PDOP_RUNTIME_SESSION_H
