//===- Run.cpp - Running models -------------------------------------------===//

#include "Boundary.h"
#include "Handle.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::capi;

namespace {

/// An output may outlive its model, so it has its own copy of the dtype.
struct OutputOwner {
  pdrt::Output output;
  std::string dtype;
};

struct ProfileOwner {
  explicit ProfileOwner(std::vector<pdrt::ProfileEvent> profile)
      : events(std::move(profile)) {
    for (const pdrt::ProfileEvent &event : events)
      kernels.push_back({event.label.c_str(), event.implementation.c_str(),
                         event.start, event.seconds, event.cost.flops,
                         event.cost.bytes});
  }

  std::vector<pdrt::ProfileEvent> events;
  std::vector<pdop_kernel_time> kernels;
};

} // namespace

static llvm::Error checkTensors(const pdop_tensor *tensors, size_t count,
                                size_t expected, StringRef name) {
  if (count != expected)
    return llvm::createStringError(llvm::formatv(
        "the number of {0} must be {1}, not {2}", name, expected, count));
  return count > 0 ? requireArgument(tensors, name) : llvm::Error::success();
}

/// The model itself checks the shape.
static llvm::Error checkInput(const pdop_tensor &input,
                              const TensorSpec &spec) {
  auto refuse = [&](const Twine &problem) {
    return llvm::createStringError("input '" + spec.name + "' " + problem);
  };
  if (StringRef dtype = input.dtype; dtype != spec.dtype)
    return refuse("must have dtype " + spec.dtype + ", not " +
                  (input.dtype ? dtype : "NULL"));
  if (input.rank > 0 && !input.shape)
    return refuse("has no shape");
  if (llvm::is_contained(ArrayRef(input.shape, input.rank), 0))
    return llvm::Error::success();
  if (!input.data)
    return refuse("has no data");
  if (reinterpret_cast<uintptr_t>(input.data) % spec.elementBytes != 0)
    return refuse("is not aligned to " + Twine(spec.elementBytes) + " bytes");
  return llvm::Error::success();
}

static void handOver(pdrt::RunResult result, const Signature &signature,
                     pdop_tensor *outputs, pdop_profile *profile) {
  // Nothing is given away while an allocation may still fail.
  SmallVector<std::unique_ptr<OutputOwner>> owners;
  for (auto [output, spec] : llvm::zip_equal(result.outputs, signature.outputs))
    owners.push_back(std::make_unique<OutputOwner>(
        OutputOwner{std::move(output), spec.dtype}));
  if (profile) {
    auto *owner = new ProfileOwner(std::move(result.profile));
    *profile = {owner->kernels.data(), owner->kernels.size(), owner};
  }
  for (std::unique_ptr<OutputOwner> &owner : owners) {
    const pdrt::Output &output = owner->output;
    *outputs++ = {owner->dtype.c_str(), output.shape.data(),
                  output.shape.size(), output.data.get(), owner.release()};
  }
}

static llvm::Error runChecked(const pdop_model &handle,
                              ArrayRef<pdop_tensor> tensors,
                              pdop_tensor *outputs,
                              const pdop_run_options &options) {
  const Signature &signature = handle.model->getSignature();
  std::vector<pdrt::Input> inputs;
  for (auto [tensor, spec] : llvm::zip_equal(tensors, signature.inputs)) {
    if (llvm::Error error = checkInput(tensor, spec))
      return error;
    inputs.push_back({tensor.data, {tensor.shape, tensor.shape + tensor.rank}});
  }
  auto shouldStop = [&] {
    return isShuttingDown() ||
           (options.should_stop && options.should_stop(options.context));
  };
  llvm::Expected<pdrt::RunResult> result = handle.model->run(
      inputs, {options.profile != nullptr, handle.timeLimit, shouldStop});
  if (!result)
    return result.takeError();
  handOver(std::move(*result), signature, outputs, options.profile);
  return llvm::Error::success();
}

pdop_error *pdop_run(const pdop_model *model, const pdop_tensor *inputs,
                     size_t inputCount, pdop_tensor *outputs,
                     size_t outputCount, const pdop_run_options *options) {
  return guard([&] {
    if (llvm::Error error = requireArgument(model, "model"))
      return error;
    if (llvm::Error error = joinErrors(
            checkTensors(inputs, inputCount, model->inputs.size(), "inputs"),
            checkTensors(outputs, outputCount, model->outputs.size(),
                         "outputs")))
      return error;
    return runChecked(*model, {inputs, inputCount}, outputs,
                      options ? *options : pdop_run_options{});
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

static pdop_error *giveBack(const pdop_model *model,
                            void (pdrt::Session::*method)() const) {
  return guard([&] {
    if (model)
      (model->model->getSession().*method)();
    return requireArgument(model, "model");
  });
}

pdop_error *pdop_model_release_memory(const pdop_model *model) {
  return giveBack(model, &pdrt::Session::releaseMemory);
}

pdop_error *pdop_model_trim_memory(const pdop_model *model) {
  return giveBack(model, &pdrt::Session::trimMemory);
}
