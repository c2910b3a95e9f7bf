//===- Heap.h - The buffers of a call outside its arenas --------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_HEAP_H
#define PDOP_LIB_RUNTIME_HEAP_H

#include "Allocator.h"

#include <vector>

namespace pdrt {

/// Holds buffers in the order of their allocation, so that those of a loop come
/// last.
class Heap {
public:
  explicit Heap(Allocator &allocator) : allocator(allocator) {}

  void *allocate(int64_t bytes);
  /// The size of the buffer that starts at `address`, or -1 if there is none.
  int64_t getBytes(const void *address) const;
  size_t getCount() const { return used.size(); }

  /// Frees the buffers from number `first` on, except those at `kept`.
  void collect(size_t first, const std::vector<const void *> &kept);

  /// Hands over the buffer at `address`, or returns null if there is none. It
  /// stays charged until the call ends.
  Buffer take(const void *address);
  /// Gives up every buffer without freeing it.
  void abandon();

private:
  Allocator &allocator;
  std::vector<ChargedBuffer> used;
  /// What the last `collect` freed. The next iteration usually asks for the
  /// same sizes, and then takes no page faults.
  std::vector<ChargedBuffer> spare;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_HEAP_H
