//===- Memory.cpp - Checked sizes and aligned memory ----------------------===//

#include "Memory.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <sys/mman.h>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace pdrt;

static constexpr int64_t kHugePageBytes = int64_t{2} << 20;
/// Leaves room to round up and to align.
static constexpr int64_t kLargestAllocation =
    std::numeric_limits<int64_t>::max() - 2 * kHugePageBytes;

[[noreturn]] static void throwOverflow() {
  throw std::runtime_error("a tensor is too large: its size overflows");
}

void pdrt::throwOutOfMemory(int64_t bytes) {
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

int64_t pdrt::requireSize(int64_t bytes) {
  if (bytes < 0)
    throwOverflow();
  return bytes;
}

Buffer pdrt::requireBuffer(int64_t bytes) {
  Buffer buffer;
  if (requireSize(bytes) <= kLargestAllocation)
    buffer.reset(std::aligned_alloc(
        kAlignment, std::max(roundUpSize(bytes, kAlignment), kAlignment)));
  if (!buffer)
    throwOutOfMemory(bytes);
  return buffer;
}

Pages pdrt::allocatePages(int64_t bytes) {
  if (bytes < 0 || bytes > kLargestAllocation)
    return nullptr;
  // The kernel backs only whole, aligned ranges with huge pages. The slack for
  // aligning is never touched, so it takes no memory.
  bool isHuge = bytes >= kHugePageBytes;
  int64_t alignment = isHuge ? kHugePageBytes : kAlignment;
  int64_t wanted = roundUpSize(bytes, alignment);
  size_t mappedBytes = wanted + alignment;
  void *mapping = mmap(nullptr, mappedBytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, /*fd=*/-1, /*offset=*/0);
  if (mapping == MAP_FAILED)
    return nullptr;

  void *start = mapping;
  size_t space = mappedBytes;
  std::align(alignment, wanted, start, space);
#ifdef MADV_HUGEPAGE
  // Only a hint: if it is refused, small pages serve.
  if (isHuge)
    madvise(start, wanted, MADV_HUGEPAGE);
#endif
  return {static_cast<std::byte *>(start),
          [=](std::byte *) { munmap(mapping, mappedBytes); }};
}

void pdrt::returnFreedMemory() {
#ifdef __GLIBC__
  malloc_trim(/*pad=*/0);
#endif
}

std::byte *ReusableBlock::reserve(int64_t bytes, Budget &budget) {
  need = std::max(need, requireSize(bytes));
  if (hasRoomFor(bytes))
    return pages.get();
  // An input that is refused outright should not cost the next its warm pages.
  budget.checkFitsAlone(bytes);
  pages = nullptr;
  charge = {};
  Budget::Charge larger(budget, bytes);
  pages = allocatePages(bytes);
  if (!pages)
    throwOutOfMemory(bytes);
  charge = std::move(larger);
  return pages.get();
}

void ReusableBlock::trim() {
  int64_t bytes = charge.getBytes();
  int64_t steadyNeed = std::min(need, earlierNeed);
  earlierNeed = std::exchange(need, 0);
  if (earlierNeed == 0 || (bytes > kModestBytes && bytes / 2 > steadyNeed)) {
    pages = nullptr;
    charge = {};
  } else if (bytes > kModestBytes) {
    // Unless the system takes them, using these pages again costs no faults.
    madvise(pages.get(), roundUpSize(bytes, kHugePageBytes), MADV_FREE);
  }
}
