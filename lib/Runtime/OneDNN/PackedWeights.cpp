//===- PackedWeights.cpp - Weights in oneDNN's own layouts ----------------===//

#include "OneDNN/PackedWeights.h"

#include "Memory.h"

#include <algorithm>

using namespace pdrt::onednn;

std::shared_ptr<void> PackedWeights::get(dnnl::stream stream, void *address,
                                         const Descriptor &plain,
                                         const Descriptor &packed) {
  // Held while packing, so that calls that start together make one copy.
  std::lock_guard lock(mutex);
  std::vector<Copy> &copies = copiesByAddress[address];
  copies.erase(
      std::remove_if(copies.begin(), copies.end(),
                     [](const Copy &copy) { return copy.data.expired(); }),
      copies.end());
  for (const Copy &copy : copies)
    if (copy.plain == plain && copy.packed == packed)
      if (std::shared_ptr<void> data = copy.data.lock())
        return data;

  std::shared_ptr<void> data =
      requireBuffer(static_cast<int64_t>(packed.get_size()));
  dnnl::memory from(plain, stream.get_engine(), address);
  dnnl::memory to(packed, stream.get_engine(), data.get());
  dnnl::reorder(from, to).execute(stream, from, to);
  stream.wait();
  copies.push_back({plain, packed, data});
  return data;
}
