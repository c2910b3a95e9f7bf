//===- Compile.cpp - Making models ----------------------------------------===//

#include "Recovery.h"
#include "Running/Boundary.h"
#include "Running/Handle.h"
#include "Settings.h"

#include "PdOp/Execution/ModelImage.h"
#include "PdOp/Execution/ObjectLoader.h"

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::capi;
using pdrt::capi::orDefaults;
using pdrt::capi::requireArgument;

static llvm::Error
makeHandle(function_ref<llvm::Expected<CompiledModel>()> obtain,
           const pdop_limits &asked, StringRef path, pdop_model **result) {
  requireArgument(result, "model");
  pdrt::capi::Limits limits = pdrt::capi::resolveLimits(asked);
  auto compiled = std::make_shared<CompiledModel>();
  if (llvm::Error error = obtain().moveInto(*compiled))
    return error;
  if (llvm::Error error = compiled->cpu.checkRunsOnHost())
    return error;
  auto entry = loadObjects(compiled->objects, compiled->entrySymbol);
  if (!entry)
    return entry.takeError();
  auto handle = std::make_unique<pdop_model>(
      compiled->signature, std::move(*entry), compiled->weights, limits);
  handle->programPath = path;
  handle->isFromCache = compiled->isFromCache;
  handle->compiled = std::move(compiled);
  *result = handle.release();
  return llvm::Error::success();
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

pdop_error *pdop_compile(const char *path, const char *weightsPath,
                         const pdop_options *options, pdop_model **model) {
  return guardCompiler([&] {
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
  return guardCompiler([&] {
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
  return guardCompiler([&] {
    return compileToHandle({{"module", viewBytes(mlir, size)}, std::nullopt},
                           orDefaults(options), model);
  });
}

pdop_error *pdop_model_write_image(const pdop_model *model, void *image,
                                   size_t capacity, size_t *size) {
  return guardCompiler([&]() -> llvm::Error {
    requireArgument(model, "model");
    requireArgument(size, "size");
    ModelImage parts = makeModelImage(*model->compiled);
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
  return guardCompiler(
      [&] { return makeHandle(read, orDefaults(limits), "", model); });
}
