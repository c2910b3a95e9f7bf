//===- Resize.cpp - Buffers that grow -------------------------------------===//

#include "Call.h"
#include "Memory.h"
#include "PdOp/Runtime/Abi.h"

#include <algorithm>
#include <cstring>
#include <numeric>

using namespace pdrt;

namespace {
struct DenseBuffer {
  int64_t getBytes() const {
    return std::accumulate(extents, extents + rank, elementBytes,
                           multiplySizes);
  }
  DenseBuffer getItem(int64_t index) const {
    DenseBuffer item{data, extents + 1, rank - 1, elementBytes};
    item.data += index * item.getBytes();
    return item;
  }
  bool hasItemsLike(const DenseBuffer &other) const {
    return std::equal(extents + 1, extents + rank, other.extents + 1);
  }

  std::byte *data;
  const int64_t *extents;
  int64_t rank;
  int64_t elementBytes;
};
} // namespace

static void copyCommonElements(const DenseBuffer &from, const DenseBuffer &to) {
  int64_t bytes = std::min(from.getBytes(), to.getBytes());
  if (bytes == 0)
    return;
  if (from.hasItemsLike(to)) {
    std::memcpy(to.data, from.data, bytes);
    return;
  }
  for (int64_t i = 0; i < std::min(from.extents[0], to.extents[0]); ++i)
    copyCommonElements(from.getItem(i), to.getItem(i));
}

int32_t pdrtResize(Call *call, int64_t elementBytes, int64_t rank,
                   int64_t *slots) {
  return call->guard("", [&] {
    DenseBuffer old{nullptr, slots + 1, rank, elementBytes};
    std::memcpy(static_cast<void *>(&old.data), slots, sizeof(old.data));
    DenseBuffer resized{old.data, slots + 1 + rank, rank, elementBytes};
    int64_t bytes = resized.getBytes();
    if (old.hasItemsLike(resized) && bytes <= call->getAllocatedBytes(old.data))
      return;
    resized.data =
        static_cast<std::byte *>(call->allocate(addSizes(bytes, bytes / 2)));
    copyCommonElements(old, resized);
    std::memcpy(slots, static_cast<void *>(&resized.data),
                sizeof(resized.data));
  });
}
