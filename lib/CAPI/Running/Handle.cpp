//===- Handle.cpp - Describing and freeing models -------------------------===//

#include "Handle.h"

#include "Boundary.h"

using namespace pdrt;
using namespace pdrt::capi;

static std::vector<pdop_tensor_spec>
describeSpecs(const std::vector<TensorSpec> &specs) {
  std::vector<pdop_tensor_spec> described;
  described.reserve(specs.size());
  for (const TensorSpec &spec : specs)
    described.push_back({spec.name.c_str(), spec.name.size(),
                         spec.dtype.c_str(), spec.shape.data(),
                         spec.shape.size()});
  return described;
}

pdop_model::pdop_model(ModelSignature signature,
                       std::shared_ptr<const EntryPoint> entry, Weights weights,
                       Limits limits)
    : signature(std::move(signature)),
      inputs(describeSpecs(this->signature.inputs)),
      outputs(describeSpecs(this->signature.outputs)), limits(limits),
      entry(std::move(entry)),
      session(std::move(weights), limits.threads, limits.memory) {}

pdop_model_info pdop_model_describe(const pdop_model *model) {
  if (!model)
    return {};
  return {model->inputs.data(),
          model->inputs.size(),
          model->outputs.data(),
          model->outputs.size(),
          model->programPath.empty() ? nullptr : model->programPath.c_str(),
          model->isFromCache,
          model->session.getThreads(),
          model->limits.memory,
          model->session.getWorkingMemory()};
}

void pdop_model_free(pdop_model *model) {
  pdop_error_free(guard([&] { delete model; }));
}

pdop_error *pdop_model_release_memory(const pdop_model *model) {
  return guard([&] {
    requireArgument(model, "model");
    model->session.releaseMemory();
  });
}

pdop_error *pdop_model_trim_memory(const pdop_model *model) {
  return guard([&] {
    requireArgument(model, "model");
    model->session.trimMemory();
  });
}
