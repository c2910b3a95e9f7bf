//===- Target.cpp - What the target CPU offers ----------------------------===//

#include "Target.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

#include <unistd.h>

using namespace mlir;
using namespace mlir::pdop;

std::optional<Target> Target::get(StringRef cpu, Location loc) {
  llvm::StringMap<bool> features;
  if (cpu == "host") {
    features = llvm::sys::getHostCPUFeatures();
  } else {
    if (llvm::X86::parseArchX86(cpu, /*Only64Bit=*/true) ==
        llvm::X86::CK_None) {
      emitError(loc) << "unknown CPU '" << cpu << "'";
      return std::nullopt;
    }
    SmallVector<StringRef> names;
    llvm::X86::getFeaturesForCPU(cpu, names);
    for (StringRef name : names) {
      features[name] = true;
      llvm::X86::updateImpliedFeatures(name, /*Enabled=*/true, features);
    }
  }

  // The cache is the least that CPUs with such vectors have.
  Target target{16, features.lookup("neon") ? 32 : 16, 256 << 10};
  if (features.lookup("avx512f"))
    target = {64, 32, 512 << 10};
  else if (features.lookup("avx"))
    target.vectorBytes = 32;
#ifdef _SC_LEVEL2_CACHE_SIZE
  if (cpu == "host")
    target.levelTwoBytes =
        std::max<int64_t>(target.levelTwoBytes, sysconf(_SC_LEVEL2_CACHE_SIZE));
#endif
  return target;
}
