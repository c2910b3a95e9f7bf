//===- Settings.cpp - Options, the environment and defaults ---------------===//

#include "Settings.h"

#include "Running/Boundary.h"
#include "Running/Limits.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::pdop;

static DimSpec describeDim(const pdop_dim &dim) {
  auto only = [](bool isStated, int64_t value) {
    return isStated ? std::optional(value) : std::nullopt;
  };
  bool isFixed = dim.has_max && dim.max == dim.min;
  return {StringRef(dim.name).str(), only(dim.min != 0 || isFixed, dim.min),
          only(dim.has_max, dim.max),
          only(dim.multiple_of != 0, dim.multiple_of)};
}

static llvm::Expected<CompileOptions>
resolveOptions(const pdop_options &options) {
  StringRef name = options.backend ? options.backend : "auto";
  auto backend = llvm::StringSwitch<std::optional<Backend>>(name)
                     .Case("auto", Backend::Auto)
                     .Case("linalg", Backend::Linalg)
                     .Case("onednn", Backend::OneDNN)
                     .Default(std::nullopt);
  if (!backend)
    return llvm::createStringError(
        "backend must be one of auto, linalg, onednn, not '" + name + "'");

  StringRef precision = options.precision ? options.precision : "f32";
  if (precision != "f32" && precision != "fast")
    return llvm::createStringError("precision must be one of f32, fast, not '" +
                                   precision + "'");

  CompileOptions resolved{*backend,
                          options.cpu ? options.cpu : "host",
                          {},
                          precision == "fast" ? Precision::Fast
                                              : Precision::F32};
  if (options.fact_count > 0)
    pdrt::capi::requireArgument(options.facts, "facts");
  for (const pdop_input_facts &facts :
       ArrayRef(options.facts, options.fact_count)) {
    if (!facts.input || (facts.rank > 0 && !facts.dims))
      return llvm::createStringError("facts need an input's name and its dims");
    auto [entry, isNew] = resolved.dims.try_emplace(facts.input);
    if (!isNew)
      return llvm::createStringError("facts about input '" + entry->first +
                                     "' are given twice");
    for (const pdop_dim &dim : ArrayRef(facts.dims, facts.rank))
      entry->second.push_back(describeDim(dim));
  }
  return resolved;
}

/// Is empty if there is none: a container's user may have no home.
static std::string findDefaultCacheFolder() {
  if (StringRef folder = std::getenv("PDOP_CACHE_DIR"); !folder.empty())
    return folder.str();
  if (StringRef caches = std::getenv("XDG_CACHE_HOME"); caches.starts_with("/"))
    return (caches + "/pdop").str();
  SmallString<128> home;
  return llvm::sys::path::home_directory(home) ? (home + "/.cache/pdop").str()
                                               : "";
}

static std::optional<CompileCache> resolveCache(const pdop_options &options) {
  constexpr int64_t kDefaultLimit = int64_t{4} << 30;
  if (options.no_cache)
    return std::nullopt;
  int64_t limit =
      pdrt::capi::readSizeVariable("PDOP_CACHE_LIMIT", kDefaultLimit);
  std::string folder =
      options.cache_folder ? options.cache_folder : findDefaultCacheFolder();
  if (folder.empty() || limit == 0)
    return std::nullopt;
  return CompileCache(std::move(folder), limit);
}

llvm::Expected<CompiledModel>
pdop::capi::compileFiles(ModelFiles files, const pdop_options &options) {
  files.opensInputs = options.open_inputs;
  llvm::Expected<CompileOptions> resolved = resolveOptions(options);
  if (!resolved)
    return resolved.takeError();
  static_assert(llvm::to_underlying(CompileStage::Storing) ==
                PDOP_STAGE_STORING);
  auto begin = [&](CompileStage stage) {
    if (options.stage)
      __atomic_store_n(options.stage, llvm::to_underlying(stage),
                       __ATOMIC_RELAXED);
    pdrt::capi::checkIsOpen();
  };
  return compileModel(files, *resolved, resolveCache(options), begin);
}
