//===- Layouts.cpp - Dense buffers in oneDNN's terms ----------------------===//

#include "OneDNN/Layouts.h"

#include "Memory.h"

#include <numeric>

using namespace pdrt;
using namespace pdrt::onednn;

static constexpr auto kFloat = dnnl::memory::data_type::f32;

Descriptor onednn::describeRowMajor(const Shape &shape) {
  Shape strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(),
                      int64_t{1}, multiplySizes);
  return {shape, kFloat, strides};
}

Descriptor onednn::describeFolded(const Shape &shape) {
  int64_t rows = std::accumulate(shape.begin(), shape.end() - 1, int64_t{1},
                                 multiplySizes);
  return describeRowMajor({rows, shape.back()});
}

Descriptor onednn::describeImages(const Shape &shape) {
  return {{shape[0], shape[3], shape[1], shape[2]},
          kFloat,
          dnnl::memory::format_tag::nhwc};
}

Descriptor onednn::swapAxes(const Descriptor &descriptor, int first,
                            int second) {
  std::vector<int> permutation(descriptor.get_ndims());
  std::iota(permutation.begin(), permutation.end(), 0);
  std::swap(permutation[first], permutation[second]);
  return descriptor.permute_axes(permutation);
}

Descriptor onednn::withAnyLayout(const Descriptor &descriptor) {
  return {descriptor.get_dims(), kFloat, dnnl::memory::format_tag::any};
}
