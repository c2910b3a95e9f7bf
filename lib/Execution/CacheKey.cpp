//===- CacheKey.cpp - What a compiled model depends on --------------------===//

#include "CacheKey.h"

#include "BuildId.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/HashBuilder.h"

#include <unistd.h>

using namespace mlir;
using namespace mlir::pdop;

std::string pdop::computeCacheKey(const ModelSource &source,
                                  const CompileOptions &options,
                                  const TargetCpu &cpu) {
  llvm::HashBuilder<llvm::BLAKE3, llvm::endianness::little> key;
  // These name every field, so that a new one cannot be left out.
  const auto &[backend, cpuOption, dims] = options;
  const auto &[cpuName, features] = cpu;
  key.add(getBuildId(), source.computeDigest(), backend, cpuOption, cpuName,
          features);
  // Bands and tiles are sized for the host's cache.
  key.add(cpuOption == "host" ? sysconf(_SC_LEVEL2_CACHE_SIZE) : 0);
  for (const auto &[input, specs] : dims) {
    key.add(input, specs.size());
    for (const auto &[name, min, max, multipleOf] : specs)
      key.add(name, min.value_or(-1), max.value_or(-1),
              multipleOf.value_or(-1));
  }
  return llvm::toHex(key.final(), /*LowerCase=*/true);
}
