//===- Session.h - Running compiled code from a host ------------*- C++ -*-===//
//
// What a host program needs to call a compiled model.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_RUNTIME_SESSION_H
#define PDOP_RUNTIME_SESSION_H

#include "PdOp/Runtime/Abi.h"

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pdrt {

class Allocator;

struct BufferDeleter {
  void operator()(void *memory) const;

  /// 0 for memory from `malloc`.
  int64_t mappedBytes = 0;
  /// Is offered a mapping for reuse.
  std::weak_ptr<Allocator> allocator;
};

/// Every buffer starts at a multiple of this, and has this many readable bytes
/// even if it is empty.
constexpr int64_t kAlignment = 64;

using Buffer = std::unique_ptr<void, BufferDeleter>;

/// Zeroed memory straight from the system, in huge pages if it is large.
using Pages = std::shared_ptr<std::byte>;

/// Returns null if there is no room.
Pages allocatePages(int64_t bytes);

/// Hands the system what `malloc` keeps of the memory that has been freed.
void returnFreedMemory();

/// A model's constants, in one block.
struct Weights {
  Pages pages;
  int64_t bytes = 0;
  std::vector<int64_t> offsets;
};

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

struct RunOptions {
  bool profile = false;
  /// In seconds.
  double timeLimit = std::numeric_limits<double>::infinity();
  /// A long call asks this ten times a second, on the thread that made it.
  std::function<bool()> shouldStop = nullptr;
};

/// A model's weights, and the bounded caches that its calls share. Any number
/// of threads may call `run` at once.
class Session {
public:
  static constexpr int64_t kNoLimit = std::numeric_limits<int64_t>::max();

  /// With `threads` 0, there are `getDefaultThreads()`. `memoryLimit` bounds
  /// the working memory of all calls together. A call that fits only by itself
  /// waits for the others.
  Session(Weights weights, int threads, int64_t memoryLimit = kNoLimit);
  ~Session();

  /// `inputs` must have the types that `entry` was compiled for.
  RunResult run(EntryPoint entry, const std::vector<Input> &inputs,
                const RunOptions &options = {}) const;

  /// Frees all that finished calls have left for later ones.
  void releaseMemory() const;
  /// Frees what recent calls have not kept needing, and lets the system take
  /// the rest if it runs short. This is cheap enough to follow every call.
  void trimMemory() const;

  int getThreads() const;
  /// The bytes that count against the limit now.
  int64_t getWorkingMemory() const;

  struct State;

private:
  std::unique_ptr<State> state;
};

} // namespace pdrt

#endif // PDOP_RUNTIME_SESSION_H
