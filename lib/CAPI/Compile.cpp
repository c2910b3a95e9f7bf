//===- Compile.cpp - Making, describing and freeing models ----------------===//

#include "Boundary.h"
#include "Handle.h"
#include "Settings.h"

#include "PdOp/Execution/ModelImage.h"

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::capi;

static std::vector<pdop_tensor_spec> describeSpecs(ArrayRef<TensorSpec> specs) {
  std::vector<pdop_tensor_spec> described;
  for (const TensorSpec &spec : specs)
    described.push_back({spec.name.c_str(), spec.name.size(),
                         spec.dtype.c_str(), spec.shape.data(),
                         spec.shape.size()});
  return described;
}

static llvm::Error
makeHandle(function_ref<llvm::Expected<CompiledModel>()> obtain,
           const pdop_limits &asked, StringRef path, pdop_model **handle) {
  if (llvm::Error error = requireArgument(handle, "model"))
    return error;
  llvm::Expected<Limits> limits = resolveLimits(asked);
  if (!limits)
    return limits.takeError();
  llvm::Expected<CompiledModel> compiled = obtain();
  if (!compiled)
    return compiled.takeError();
  auto model =
      Model::load(std::move(*compiled), limits->threads, limits->memory);
  if (!model)
    return model.takeError();
  const Signature &signature = (*model)->getSignature();
  *handle = new pdop_model{std::move(*model),
                           describeSpecs(signature.inputs),
                           describeSpecs(signature.outputs),
                           path.str(),
                           limits->memory,
                           limits->seconds};
  return llvm::Error::success();
}

static llvm::Expected<CompiledModel> compileFiles(ModelFiles files,
                                                  const pdop_options &options) {
  files.opensInputs = options.open_inputs;
  llvm::Expected<CompileOptions> resolved = resolveOptions(options);
  if (!resolved)
    return resolved.takeError();
  llvm::Expected<std::optional<CompileCache>> cache = resolveCache(options);
  if (!cache)
    return cache.takeError();
  static_assert(llvm::to_underlying(CompileStage::Storing) ==
                PDOP_STAGE_STORING);
  return compileModel(files, *resolved, *cache, [&](CompileStage stage) {
    if (options.stage)
      __atomic_store_n(options.stage, llvm::to_underlying(stage),
                       __ATOMIC_RELAXED);
    return checkIsOpen();
  });
}

static llvm::Error compileToHandle(const ModelFiles &files,
                                   const pdop_options &options,
                                   pdop_model **handle) {
  StringRef path = files.program.contents ? StringRef() : files.program.path;
  return makeHandle([&] { return compileFiles(files, options); },
                    options.limits, path, handle);
}

/// NULL counts as no bytes.
static StringRef viewBytes(const void *data, size_t size) {
  return data ? StringRef(static_cast<const char *>(data), size) : "";
}

template <typename Options>
static Options orDefaults(const Options *options) {
  return options ? *options : Options{};
}

pdop_error *pdop_compile(const char *path, const char *weightsPath,
                         const pdop_options *options, pdop_model **model) {
  return guard([&] {
    llvm::Expected<ModelFiles> files =
        findModelFiles(path, weightsPath ? std::optional<StringRef>(weightsPath)
                                         : std::nullopt);
    return files ? compileToHandle(*files, orDefaults(options), model)
                 : files.takeError();
  });
}

pdop_error *pdop_compile_bytes(const void *program, size_t programSize,
                               const void *weights, size_t weightsSize,
                               const pdop_options *options,
                               pdop_model **model) {
  return guard([&] {
    pdop_options chosen = orDefaults(options);
    chosen.no_cache |= !chosen.cache_folder;
    return compileToHandle(
        {{"buffer.json", viewBytes(program, programSize)},
         ModelFile{"buffer.pdiparams", viewBytes(weights, weightsSize)}},
        chosen, model);
  });
}

pdop_error *pdop_compile_mlir(const void *mlir, size_t size,
                              const pdop_options *options, pdop_model **model) {
  return guard([&] {
    return compileToHandle({{"module", viewBytes(mlir, size)}, std::nullopt},
                           orDefaults(options), model);
  });
}

void pdop_model_free(pdop_model *model) {
  pdop_error_free(guard([&] {
    delete model;
    return llvm::Error::success();
  }));
}

pdop_error *pdop_model_write_image(const pdop_model *model, void *image,
                                   size_t capacity, size_t *size) {
  return guard([&]() -> llvm::Error {
    if (llvm::Error error = joinErrors(requireArgument(model, "model"),
                                       requireArgument(size, "size")))
      return error;
    ModelImage parts = makeModelImage(model->model->getCompiled());
    *size = parts.size();
    if (image && parts.size() <= capacity)
      llvm::copy(parts.trailer,
                 llvm::copy(parts.weights, static_cast<char *>(image)));
    return llvm::Error::success();
  });
}

pdop_error *pdop_load_image(const void *image, size_t size,
                            const pdop_limits *limits, pdop_model **model) {
  StringRef bytes = viewBytes(image, size);
  auto read = [&] {
    return readModelImage(bytes.size(), [&](MutableArrayRef<char> to) {
      llvm::copy(bytes, to.begin());
      return true;
    });
  };
  return guard([&] { return makeHandle(read, orDefaults(limits), "", model); });
}

pdop_model_info pdop_model_describe(const pdop_model *model) {
  if (!model)
    return {};
  const pdrt::Session &session = model->model->getSession();
  return {model->inputs.data(),
          model->inputs.size(),
          model->outputs.data(),
          model->outputs.size(),
          model->programPath.empty() ? nullptr : model->programPath.c_str(),
          model->model->getCompiled().isFromCache,
          session.getThreads(),
          model->memoryLimit,
          session.getWorkingMemory()};
}
