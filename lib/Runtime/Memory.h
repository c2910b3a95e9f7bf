//===- Memory.h - Checked sizes and aligned memory --------------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_MEMORY_H
#define PDOP_LIB_RUNTIME_MEMORY_H

#include "Budget.h"
#include "PdOp/Runtime/Session.h"

#include <cstddef>
#include <cstdint>

namespace pdrt {

/// Arithmetic on sizes. Each throws if an operand is negative, which is how
/// compiled code reports an overflow, or if the result overflows.
int64_t addSizes(int64_t a, int64_t b);
int64_t multiplySizes(int64_t a, int64_t b);
int64_t roundUpSize(int64_t size, int64_t multiple);

/// Returns `bytes` unless it is negative.
int64_t requireSize(int64_t bytes);

[[noreturn]] void throwOutOfMemory(int64_t bytes);

/// Memory from `malloc`. Throws if there is no room.
Buffer requireBuffer(int64_t bytes);

/// Trimming leaves a block of up to this size alone while it is in use.
constexpr int64_t kModestBytes = int64_t{32} << 20;

/// Memory that grows on demand and is otherwise kept, so that using it again
/// takes no page faults.
class ReusableBlock {
public:
  /// Returns room for `bytes` bytes, or throws. Growing loses the contents.
  std::byte *reserve(int64_t bytes, Budget &budget);

  /// Frees the block, unless it has been needed since the last time, and is of
  /// modest size or was needed before that too. Either way the contents are
  /// lost.
  void trim();

  bool hasRoomFor(int64_t bytes) const {
    return pages && bytes <= charge.getBytes();
  }
  std::byte *getData() const { return pages.get(); }

private:
  Budget::Charge charge;
  Pages pages;
  /// The most bytes asked for since the last `trim`, and in the period before.
  int64_t need = 0;
  int64_t earlierNeed = 0;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_MEMORY_H
