//===- Allocator.cpp - Buffers outside the arenas -------------------------===//

#include "Allocator.h"

#include "Memory.h"

#include <algorithm>
#include <cstdlib>
#include <sys/mman.h>

using namespace pdrt;

static constexpr int64_t kSmallestMapping = 128 << 10;
static constexpr size_t kMostSpares = 8;

void BufferDeleter::operator()(void *memory) const {
  if (mappedBytes == 0)
    return std::free(memory);
  std::shared_ptr<Allocator> owner = allocator.lock();
  if (!owner || !owner->keepSpare(memory, mappedBytes))
    munmap(memory, mappedBytes);
}

bool Allocator::keepSpare(void *mapping, int64_t bytes) noexcept {
  // After a fork, the lock may belong to a thread that no longer exists.
  std::unique_lock lock(mutex, std::try_to_lock);
  if (!lock || spares.size() >= kMostSpares)
    return false;
  try {
    Budget::Charge charge(budget, bytes);
    spares.emplace_back() = {std::move(charge), Buffer(mapping, {bytes, {}})};
    return true;
  } catch (const std::exception &) {
    return false;
  }
}

Buffer Allocator::takeSpare(int64_t bytes) {
  std::lock_guard lock(mutex);
  auto nearest = std::min_element(
      spares.begin(), spares.end(),
      [&](const ChargedBuffer &a, const ChargedBuffer &b) {
        return std::abs(a.getBytes() - bytes) < std::abs(b.getBytes() - bytes);
      });
  if (nearest == spares.end())
    return nullptr;
  Buffer spare = std::move(nearest->buffer);
  spares.erase(nearest);
  return spare;
}

ChargedBuffer Allocator::allocate(int64_t bytes) {
  if (requireSize(bytes) < kSmallestMapping || !mapsLargeBuffers)
    return {{budget, bytes}, requireBuffer(bytes)};

  Buffer spare = takeSpare(bytes);
  Budget::Charge charge(budget, bytes);
  void *mapping =
      spare ? mremap(spare.get(), spare.get_deleter().mappedBytes, bytes,
                     MREMAP_MAYMOVE)
            : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS, /*fd=*/-1, /*offset=*/0);
  if (mapping == MAP_FAILED)
    throwOutOfMemory(bytes);
  static_cast<void>(spare.release());
  return {std::move(charge), Buffer(mapping, {bytes, weak_from_this()})};
}

void Allocator::clear() {
  std::lock_guard lock(mutex);
  spares.clear();
}

void Allocator::trim() {
  std::lock_guard lock(mutex);
  int64_t bytes = 0;
  for (const ChargedBuffer &spare : spares)
    bytes += spare.getBytes();
  for (; bytes > kModestBytes; spares.pop_front())
    bytes -= spares.front().getBytes();
}
