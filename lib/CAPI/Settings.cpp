//===- Settings.cpp - Options, the environment and defaults ---------------===//

#include "Settings.h"

#include "Boundary.h"

#include "PdOp/Runtime/Host.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::capi;

/// Takes a number of bytes, or text such as "1.5G", where K is 1024.
static llvm::Expected<int64_t> parseSize(StringRef text, StringRef what) {
  SmallVector<StringRef> parts;
  double number = 0;
  if (!llvm::Regex("^([0-9]{1,30}(\\.[0-9]+)?) ?(([KMGT])I?)?B?$",
                   llvm::Regex::IgnoreCase)
           .match(text.trim(), &parts) ||
      parts[1].getAsDouble(number))
    return llvm::createStringError(
        what + " must be a number of bytes or a size such as '2G', not '" +
        text + "'");
  if (!parts[4].empty())
    number *= std::pow(1024, 1 + StringRef("KMGT").find_insensitive(parts[4]));
  return number < 0x1p63 ? static_cast<int64_t>(number) : INT64_MAX;
}

/// A variable that is empty counts as unset.
static llvm::Expected<int64_t> readSizeVariable(const char *name,
                                                int64_t ifUnset) {
  StringRef text = std::getenv(name);
  return text.empty() ? ifUnset : parseSize(text, name);
}

llvm::Expected<Limits> capi::resolveLimits(const pdop_limits &limits) {
  if (limits.threads < 0 || limits.threads > pdrt::kMaxThreads)
    return llvm::createStringError(
        llvm::formatv("threads must be an integer from 1 to {0}, not {1}",
                      pdrt::kMaxThreads, limits.threads));
  if (!(limits.time_limit >= 0))
    return llvm::createStringError(
        "time_limit must be a positive number of seconds, not %g",
        limits.time_limit);
  // The last quarter is for weights, inputs and the host program.
  llvm::Expected<int64_t> memory =
      limits.memory_limit ? parseSize(limits.memory_limit, "memory_limit")
                          : readSizeVariable("PDOP_MEMORY_LIMIT",
                                             pdrt::findTotalMemory() / 4 * 3);
  if (!memory)
    return memory.takeError();
  return Limits{limits.threads, *memory,
                limits.time_limit > 0 ? limits.time_limit : HUGE_VAL};
}

static DimSpec describeDim(const pdop_dim &dim) {
  auto only = [](bool isStated, int64_t value) {
    return isStated ? std::optional(value) : std::nullopt;
  };
  bool isFixed = dim.has_max && dim.max == dim.min;
  return {StringRef(dim.name).str(), only(dim.min != 0 || isFixed, dim.min),
          only(dim.has_max, dim.max),
          only(dim.multiple_of != 0, dim.multiple_of)};
}

llvm::Expected<CompileOptions>
capi::resolveOptions(const pdop_options &options) {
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
    if (llvm::Error error = requireArgument(options.facts, "facts"))
      return error;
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

llvm::Expected<std::optional<CompileCache>>
capi::resolveCache(const pdop_options &options) {
  constexpr int64_t kDefaultLimit = int64_t{4} << 30;
  if (options.no_cache)
    return std::nullopt;
  llvm::Expected<int64_t> limit =
      readSizeVariable("PDOP_CACHE_LIMIT", kDefaultLimit);
  if (!limit)
    return limit.takeError();
  std::string folder =
      options.cache_folder ? options.cache_folder : findDefaultCacheFolder();
  if (folder.empty() || *limit == 0)
    return std::nullopt;
  return CompileCache(std::move(folder), *limit);
}
