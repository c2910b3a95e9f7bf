//===- Heap.cpp - The buffers of a call outside its arenas ----------------===//

#include "Heap.h"

#include <algorithm>

using namespace pdrt;

void *Heap::allocate(int64_t bytes) {
  auto same = std::find_if(spare.begin(), spare.end(), [&](const auto &old) {
    return old.getBytes() == bytes;
  });
  if (same == spare.end()) {
    used.push_back(allocator.allocate(bytes));
  } else {
    used.push_back(std::move(*same));
    std::swap(*same, spare.back());
    spare.pop_back();
  }
  return used.back().buffer.get();
}

int64_t Heap::getBytes(const void *address) const {
  for (const ChargedBuffer &allocation : used)
    if (allocation.buffer.get() == address)
      return allocation.getBytes();
  return -1;
}

void Heap::collect(size_t first, const std::vector<const void *> &kept) {
  auto dead =
      std::partition(used.begin() + static_cast<ptrdiff_t>(first), used.end(),
                     [&](const ChargedBuffer &allocation) {
                       return std::find(kept.begin(), kept.end(),
                                        allocation.buffer.get()) != kept.end();
                     });
  spare.assign(std::make_move_iterator(dead),
               std::make_move_iterator(used.end()));
  used.erase(dead, used.end());
}

Buffer Heap::take(const void *address) {
  for (ChargedBuffer &allocation : used)
    if (allocation.buffer.get() == address)
      return std::move(allocation.buffer);
  return nullptr;
}

void Heap::abandon() {
  for (ChargedBuffer &allocation : used)
    static_cast<void>(allocation.buffer.release());
}
