//===- Memory.h - Checked sizes and aligned memory --------------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_MEMORY_H
#define PDOP_LIB_RUNTIME_MEMORY_H

#include "PdOp/Runtime/Session.h"

#include <cstddef>
#include <cstdint>

namespace pdrt {

/// Every buffer starts at a multiple of this, and has this many readable bytes
/// even if it is empty.
constexpr int64_t kAlignment = 64;

/// Arithmetic on sizes. Each throws if an operand is negative, which is how
/// compiled code reports an overflow, or if the result overflows.
int64_t addSizes(int64_t a, int64_t b);
int64_t multiplySizes(int64_t a, int64_t b);
int64_t roundUpSize(int64_t size, int64_t multiple);

/// Like `allocateBuffer`, but throws where that returns null.
Buffer requireBuffer(int64_t bytes);

/// Memory that grows on demand and is otherwise kept, so that using it again
/// takes no page faults.
class ReusableBlock {
public:
  ReusableBlock() = default;
  ReusableBlock(const ReusableBlock &) = delete;
  ReusableBlock &operator=(const ReusableBlock &) = delete;
  ~ReusableBlock() { unmap(); }

  /// Returns room for `bytes` bytes, or throws. Growing loses the contents.
  std::byte *reserve(int64_t bytes);

private:
  void unmap();

  void *mapping = nullptr;
  int64_t mappedBytes = 0;
  std::byte *start = nullptr;
  int64_t capacity = 0;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_MEMORY_H
