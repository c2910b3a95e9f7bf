//===- Allocator.h - Buffers outside the arenas -----------------*- C++ -*-===//
//
// Results differ in size and outlive their calls. In `malloc`'s heap, large
// ones would leave holes that stay resident, so each is a mapping of its own.
// A few freed ones are kept and resized, which spares most page faults.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_RUNTIME_ALLOCATOR_H
#define PDOP_LIB_RUNTIME_ALLOCATOR_H

#include "Budget.h"
#include "PdOp/Runtime/Session.h"

#include <list>
#include <mutex>

namespace pdrt {

/// A buffer that counts against a budget.
struct ChargedBuffer {
  int64_t getBytes() const { return charge.getBytes(); }

  Budget::Charge charge;
  Buffer buffer;
};

/// Serves any number of threads. Its buffers may outlive it.
class Allocator : public std::enable_shared_from_this<Allocator> {
public:
  /// Unless it `mapsLargeBuffers`, all of them can be passed to `free`.
  Allocator(int64_t limit, bool mapsLargeBuffers)
      : budget(limit), mapsLargeBuffers(mapsLargeBuffers) {}

  Budget &getBudget() { return budget; }

  /// Throws if there is no room.
  ChargedBuffer allocate(int64_t bytes);

  /// Unmaps the buffers that are kept for reuse.
  void clear();
  /// Unmaps the oldest of them, until the rest are of modest size together.
  void trim();

private:
  friend struct BufferDeleter;

  /// Returns the spare buffer that is nearest in size, or null.
  Buffer takeSpare(int64_t bytes);
  /// Returns whether it has taken over the mapping.
  bool keepSpare(void *mapping, int64_t bytes) noexcept;

  Budget budget;
  const bool mapsLargeBuffers;
  std::mutex mutex;
  std::list<ChargedBuffer> spares;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_ALLOCATOR_H
