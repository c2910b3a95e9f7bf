//===- Run.cpp - Running models -------------------------------------------===//

#include "Boundary.h"
#include "Handle.h"

#include "PdOp/Runtime/Escape.h"

#include <algorithm>
#include <utility>

using namespace pdrt;
using namespace pdrt::capi;

namespace {

/// An output may outlive its model, so it has its own copy of the dtype.
struct OutputOwner {
  Output output;
  std::string dtype;
};

struct ProfileOwner {
  explicit ProfileOwner(std::vector<ProfileEvent> profile)
      : events(std::move(profile)) {
    for (const ProfileEvent &event : events)
      kernels.push_back({event.label.c_str(), event.implementation.c_str(),
                         event.start, event.seconds, event.cost.flops,
                         event.cost.bytes});
  }

  std::vector<ProfileEvent> events;
  std::vector<pdop_kernel_time> kernels;
};

} // namespace

static void checkTensors(const pdop_tensor *tensors, size_t count,
                         size_t expected, const std::string &name) {
  if (count != expected)
    throw std::runtime_error("the number of " + name + " must be " +
                             std::to_string(expected) + ", not " +
                             std::to_string(count));
  if (count > 0)
    requireArgument(tensors, name);
}

[[noreturn]] static void refuse(const TensorSpec &spec,
                                const std::string &problem) {
  throw std::runtime_error("input '" + spec.printableName + "' " + problem);
}

static void checkShape(const std::vector<int64_t> &shape,
                       const TensorSpec &spec) {
  auto mismatch = [&](const std::string &detail) {
    refuse(spec, "must have shape " + formatShape(spec.shape) + ", not " +
                     formatShape(shape) + ": " + detail);
  };
  if (shape.size() != spec.shape.size())
    mismatch("its rank must be " + std::to_string(spec.shape.size()));
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    int64_t expected = spec.shape[axis];
    if (shape[axis] < 0)
      mismatch("axis " + std::to_string(axis) + " is negative");
    if (expected != TensorSpec::kDynamic && expected != shape[axis])
      mismatch("axis " + std::to_string(axis) + " must be " +
               std::to_string(expected));
  }
}

static Input checkInput(const pdop_tensor &tensor, const TensorSpec &spec) {
  if (!tensor.dtype || tensor.dtype != spec.dtype)
    refuse(spec, "must have dtype " + spec.dtype + ", not " +
                     (tensor.dtype ? escape(tensor.dtype) : "NULL"));
  if (tensor.rank > 0 && !tensor.shape)
    refuse(spec, "has no shape");
  Input input{tensor.data, {tensor.shape, tensor.shape + tensor.rank}};
  if (std::count(input.shape.begin(), input.shape.end(), 0) == 0) {
    if (!tensor.data)
      refuse(spec, "has no data");
    if (reinterpret_cast<uintptr_t>(tensor.data) % spec.elementBytes != 0)
      refuse(spec, "is not aligned to " + std::to_string(spec.elementBytes) +
                       " bytes");
  }
  checkShape(input.shape, spec);
  return input;
}

/// The code knows which layer failed, but the cause is usually an input's size.
static std::string describeShapes(const std::vector<Input> &inputs,
                                  const ModelSignature &signature) {
  std::string text;
  for (size_t index = 0; index < inputs.size(); ++index)
    text += (index == 0 ? " (input '" : "; input '") +
            signature.inputs[index].printableName + "' has shape " +
            formatShape(inputs[index].shape);
  return text.empty() ? text : text + ")";
}

static void handOver(RunResult result, const ModelSignature &signature,
                     pdop_tensor *outputs, pdop_profile *profile) {
  // Nothing is given away while an allocation may still fail.
  std::vector<std::unique_ptr<OutputOwner>> owners;
  owners.reserve(result.outputs.size());
  for (Output &output : result.outputs)
    owners.push_back(std::make_unique<OutputOwner>(OutputOwner{
        std::move(output), signature.outputs[owners.size()].dtype}));
  if (profile) {
    auto *owner = new ProfileOwner(std::move(result.profile));
    *profile = {owner->kernels.data(), owner->kernels.size(), owner};
  }
  for (std::unique_ptr<OutputOwner> &owner : owners) {
    const Output &output = owner->output;
    *outputs++ = {owner->dtype.c_str(), output.shape.data(),
                  output.shape.size(), output.data.get(), owner.release()};
  }
}

static void runModel(const pdop_model &model, const pdop_tensor *tensors,
                     pdop_tensor *outputs, const pdop_run_options &options) {
  std::vector<Input> inputs;
  inputs.reserve(model.inputs.size());
  for (const TensorSpec &spec : model.signature.inputs)
    inputs.push_back(checkInput(*tensors++, spec));
  auto shouldStop = [&] {
    return isShuttingDown() ||
           (options.should_stop && options.should_stop(options.context));
  };
  RunResult result = model.session.run(
      *model.entry, inputs,
      {options.profile != nullptr, model.limits.seconds, shouldStop});
  if (result.error)
    throw std::runtime_error(*result.error +
                             describeShapes(inputs, model.signature));
  handOver(std::move(result), model.signature, outputs, options.profile);
}

pdop_error *pdop_run(const pdop_model *model, const pdop_tensor *inputs,
                     size_t inputCount, pdop_tensor *outputs,
                     size_t outputCount, const pdop_run_options *options) {
  return guard([&] {
    requireArgument(model, "model");
    checkTensors(inputs, inputCount, model->inputs.size(), "inputs");
    checkTensors(outputs, outputCount, model->outputs.size(), "outputs");
    runModel(*model, inputs, outputs, orDefaults(options));
  });
}

void pdop_output_free(pdop_tensor *output) {
  if (output)
    delete static_cast<OutputOwner *>(std::exchange(*output, {}).owner);
}

void pdop_profile_free(pdop_profile *profile) {
  if (profile)
    delete static_cast<ProfileOwner *>(std::exchange(*profile, {}).owner);
}
