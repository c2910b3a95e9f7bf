//===- PlanBuilder.cpp - From a call's operands to a plan -----------------===//

#include "OneDNN/PlanBuilder.h"

#include "Memory.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <stdexcept>

using namespace pdrt;
using namespace pdrt::onednn;

bool Operand::isEmpty() const {
  return std::find(shape.begin(), shape.end(), 0) != shape.end();
}

double Operand::countElements(int dropped) const {
  return std::accumulate(shape.begin(), shape.end() - dropped, 1.0,
                         std::multiplies<double>());
}

dnnl::algorithm onednn::translate(Algorithm algorithm) {
  switch (algorithm) {
  case Algorithm::Relu:
    return dnnl::algorithm::eltwise_relu;
  case Algorithm::GeluTanh:
    return dnnl::algorithm::eltwise_gelu_tanh;
  case Algorithm::HardSwish:
    return dnnl::algorithm::eltwise_hardswish;
  case Algorithm::Logistic:
    return dnnl::algorithm::eltwise_logistic;
  case Algorithm::Swish:
    return dnnl::algorithm::eltwise_swish;
  case Algorithm::Tanh:
    return dnnl::algorithm::eltwise_tanh;
  case Algorithm::Linear:
    return dnnl::algorithm::eltwise_linear;
  case Algorithm::Add:
    return dnnl::algorithm::binary_add;
  case Algorithm::Sub:
    return dnnl::algorithm::binary_sub;
  case Algorithm::Mul:
    return dnnl::algorithm::binary_mul;
  case Algorithm::Div:
    return dnnl::algorithm::binary_div;
  case Algorithm::PoolAvgIncludePadding:
    return dnnl::algorithm::pooling_avg_include_padding;
  case Algorithm::PoolAvgExcludePadding:
    return dnnl::algorithm::pooling_avg_exclude_padding;
  }
  throw std::runtime_error("the compiled code names an unknown algorithm");
}

dnnl::primitive_attr onednn::getBaseAttributes() {
  dnnl::primitive_attr attributes;
  // oneDNN's own scratchpads cannot be used by two threads at once.
  attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
  // The default is a process-wide setting, which may allow lower precision.
  attributes.set_fpmath_mode(dnnl::fpmath_mode::strict);
  return attributes;
}

PlanBuilder::PlanBuilder(Library &library, const int64_t *constants,
                         const int64_t *operands)
    : library(library), constants(constants), operands(operands),
      signature(read<Signature>()) {
  int64_t slot = signature.indexCount;
  for (int64_t index = 0; index < signature.bufferCount; ++index) {
    int64_t rank = operands[slot + 1];
    const int64_t *extents = operands + slot + 2;
    buffers.push_back(
        {{Location::Kind::OperandSlot, slot}, {extents, extents + rank}});
    plan.cost.bytes += buffers.back().countElements() * sizeof(float);
    slot += 2 + rank;
  }
}

Tensor PlanBuilder::addTemporary(const Descriptor &descriptor) {
  int64_t offset = roundUpSize(plan.scratchBytes, kAlignment);
  plan.scratchBytes =
      addSizes(offset, static_cast<int64_t>(descriptor.get_size()));
  return {{Location::Kind::ScratchOffset, offset}, descriptor};
}

void PlanBuilder::addStep(const dnnl::primitive_desc_base &primitive,
                          std::vector<Argument> arguments, int64_t repeats) {
  Descriptor scratchpad = primitive.scratchpad_desc();
  if (scratchpad.get_size() > 0)
    arguments.push_back({DNNL_ARG_SCRATCHPAD, addTemporary(scratchpad)});
  if (!plan.steps.empty())
    plan.implementation += ", ";
  plan.implementation += primitive.impl_info_str();
  plan.steps.push_back(
      {dnnl::primitive(primitive.get()), std::move(arguments), repeats});
  if (repeats > kRepeatsPerTotal) {
    Shape doubles = getDestination().shape;
    doubles.push_back(sizeof(double) / sizeof(float));
    plan.steps.back().totals = addTemporary(describeFolded(doubles)).location;
  }
}

void PlanBuilder::addReorder(const Tensor &from, const Tensor &to) {
  addStep(dnnl::reorder::primitive_desc(getEngine(), from.descriptor,
                                        getEngine(), to.descriptor,
                                        getBaseAttributes()),
          {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}});
}

Tensor PlanBuilder::packWeights(const Descriptor &plain,
                                const Descriptor &packed) {
  Tensor weights{getBuffer(kWeightsBuffer).location, plain};
  if (packed == plain)
    return weights;
  if (!hasConstantWeights()) {
    Tensor copy = addTemporary(packed);
    addReorder(weights, copy);
    return copy;
  }
  auto *address = reinterpret_cast<void *>(operands[weights.location.value]);
  plan.packedWeights = library.packedWeights.get(
      library.threads.makeStream(getEngine()), address, plain, packed);
  return {{Location::Kind::Address,
           reinterpret_cast<intptr_t>(plan.packedWeights.get())},
          packed};
}

Plan PlanBuilder::takePlan() {
  if (plan.steps.empty())
    plan.implementation = "none";
  return std::move(plan);
}
