//===- Pooling.cpp - Average pooling --------------------------------------===//

#include "OneDNN/PlanBuilder.h"

#include <stdexcept>

using namespace pdrt;
using namespace pdrt::onednn;

static void buildPooling(PlanBuilder &builder) {
  auto pooling = builder.read<Pooling>();
  if (builder.getBuffer(kSourceBuffer).isEmpty())
    throw std::runtime_error("cannot pool an empty image");

  Shape window{builder.getIndex(0), builder.getIndex(1)};
  Shape strides{builder.getIndex(2), builder.getIndex(3)};
  Shape paddingBefore{builder.getIndex(4), builder.getIndex(6)};
  Shape paddingAfter{builder.getIndex(5), builder.getIndex(7)};
  Tensor source = builder.getBuffer(kSourceBuffer).in(describeImages);
  Tensor destination = builder.getDestination().in(describeImages);
  builder.countFlops(builder.getDestination().countElements() *
                     static_cast<double>(window[0]) *
                     static_cast<double>(window[1]));
  builder.addStep(dnnl::pooling_forward::primitive_desc(
                      builder.getEngine(), dnnl::prop_kind::forward_inference,
                      translate(pooling.algorithm), source.descriptor,
                      destination.descriptor, strides, window,
                      /*dilation=*/{0, 0}, paddingBefore, paddingAfter,
                      getBaseAttributes()),
                  {{DNNL_ARG_SRC, source}, {DNNL_ARG_DST, destination}});
}

int32_t pdrtPooling(Call *call, const int64_t *constants,
                    const int64_t *operands, const char *label) {
  return invoke(*call, constants, operands, label, buildPooling);
}
