//===- PackedWeights.h - Weights in oneDNN's own layouts --------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_ONEDNN_PACKEDWEIGHTS_H
#define PDOP_LIB_RUNTIME_ONEDNN_PACKEDWEIGHTS_H

#include "OneDNN/Plan.h"

#include <mutex>

namespace pdrt::onednn {

/// Lets plans share reordered copies of constant weights. The preferred layout
/// can change with the input's size, so there may be several copies of one
/// constant; each is freed with the last plan that uses it.
class PackedWeights {
public:
  /// Returns the data at `address`, reordered from `plain` to `packed`.
  std::shared_ptr<void> get(dnnl::stream stream, void *address,
                            const Descriptor &plain, const Descriptor &packed);

private:
  struct Copy {
    Descriptor plain;
    Descriptor packed;
    std::weak_ptr<void> data;
  };

  std::mutex mutex;
  std::unordered_map<const void *, std::vector<Copy>> copiesByAddress;
};

} // namespace pdrt::onednn

#endif // PDOP_LIB_RUNTIME_ONEDNN_PACKEDWEIGHTS_H
