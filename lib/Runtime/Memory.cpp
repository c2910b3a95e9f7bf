//===- Memory.cpp - Checked sizes and aligned memory ----------------------===//

#include "Memory.h"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <sys/mman.h>

using namespace pdrt;

static constexpr int64_t kHugePageBytes = int64_t{2} << 20;

[[noreturn]] static void throwOverflow() {
  throw std::runtime_error("a tensor is too large: its size overflows");
}

[[noreturn]] static void throwOutOfMemory(int64_t bytes) {
  throw std::runtime_error("out of memory: cannot allocate " +
                           std::to_string(bytes) + " bytes");
}

int64_t pdrt::addSizes(int64_t a, int64_t b) {
  int64_t sum = 0;
  if (a < 0 || b < 0 || __builtin_add_overflow(a, b, &sum))
    throwOverflow();
  return sum;
}

int64_t pdrt::multiplySizes(int64_t a, int64_t b) {
  int64_t product = 0;
  if (a < 0 || b < 0 || __builtin_mul_overflow(a, b, &product))
    throwOverflow();
  return product;
}

int64_t pdrt::roundUpSize(int64_t size, int64_t multiple) {
  return addSizes(size, multiple - 1) / multiple * multiple;
}

Buffer pdrt::allocateBuffer(int64_t bytes) {
  if (bytes < 0 || bytes > std::numeric_limits<int64_t>::max() - kAlignment)
    return nullptr;
  return Buffer(std::aligned_alloc(
      kAlignment, std::max(roundUpSize(bytes, kAlignment), kAlignment)));
}

Buffer pdrt::requireBuffer(int64_t bytes) {
  if (bytes < 0)
    throwOverflow();
  Buffer buffer = allocateBuffer(bytes);
  if (!buffer)
    throwOutOfMemory(bytes);
  return buffer;
}

std::byte *ReusableBlock::reserve(int64_t bytes) {
  if (start && bytes <= capacity)
    return start;

  // The kernel backs only whole, aligned ranges with huge pages. The slack for
  // aligning is never touched, so it takes no memory.
  bool huge = bytes >= kHugePageBytes;
  int64_t alignment = huge ? kHugePageBytes : kAlignment;
  int64_t wanted = roundUpSize(bytes, alignment);
  int64_t withSlack = addSizes(wanted, alignment);

  unmap();
  void *mapped = mmap(nullptr, withSlack, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, /*fd=*/-1, /*offset=*/0);
  if (mapped == MAP_FAILED)
    throwOutOfMemory(bytes);
  mapping = mapped;
  mappedBytes = withSlack;
  capacity = wanted;
  auto space = static_cast<size_t>(withSlack);
  start =
      static_cast<std::byte *>(std::align(alignment, wanted, mapped, space));
#ifdef MADV_HUGEPAGE
  // Only a hint: if it is refused, small pages serve.
  if (huge)
    madvise(start, capacity, MADV_HUGEPAGE);
#endif
  return start;
}

void ReusableBlock::unmap() {
  if (mapping)
    munmap(mapping, mappedBytes);
  mapping = start = nullptr;
}
