//===- Target.cpp - What the target CPU offers ----------------------------===//

#include "Target.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace mlir;
using namespace mlir::pdop;

std::optional<Target> Target::get(StringRef cpu) {
  llvm::StringMap<bool> features;
  if (cpu == "host") {
    features = llvm::sys::getHostCPUFeatures();
  } else {
    if (llvm::X86::parseArchX86(cpu, /*Only64Bit=*/true) == llvm::X86::CK_None)
      return std::nullopt;
    SmallVector<StringRef> names;
    llvm::X86::getFeaturesForCPU(cpu, names);
    for (StringRef name : names) {
      features[name] = true;
      llvm::X86::updateImpliedFeatures(name, /*Enabled=*/true, features);
    }
  }
  if (features.lookup("avx512f"))
    return Target{64, 32};
  if (features.lookup("avx"))
    return Target{32, 16};
  return Target{16, features.lookup("neon") ? 32 : 16};
}
