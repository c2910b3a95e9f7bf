//===- TargetCpu.cpp - The CPU that code is for ---------------------------===//

#include "PdOp/Target/TargetCpu.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

#include <unistd.h>

using namespace mlir;
using namespace mlir::pdop;

using FeatureSet = llvm::StringMap<bool>;

static double getPairSpeed(const TargetCpu &cpu) {
  constexpr std::array<StringLiteral, 6> kWithOneMultiplier{
      "bdver4", "broadwell", "core-avx2", "haswell", "znver1", "znver2"};
  constexpr int64_t kWidestWithSpareAdder = 32;
  if (cpu.hasDotProducts)
    return 2;
  // The addition of each pair needs a unit that is not busy multiplying.
  bool isFaster = cpu.pairVectorBytes == cpu.vectorBytes &&
                  cpu.vectorBytes <= kWidestWithSpareAdder &&
                  !llvm::is_contained(kWithOneMultiplier, cpu.name);
  return isFaster ? 1.6 : 1;
}

/// The cache is the least that CPUs with such vectors have.
static TargetCpu describeCpu(StringRef name, const FeatureSet &features) {
  bool isWide = features.lookup("avx512f");
  TargetCpu cpu{llvm::Triple::x86_64, name.str(), ""};
  cpu.vectorBytes = isWide ? 64 : features.lookup("avx") ? 32 : 16;
  cpu.vectorRegisters = isWide ? 32 : 16;
  cpu.levelTwoBytes = (isWide ? 512 : 256) << 10;
  cpu.pairVectorBytes = features.lookup("avx512bw") ? 64
                        : features.lookup("avx2")   ? 32
                                                    : 16;
  cpu.hasDotProducts = features.lookup(isWide ? "avx512vnni" : "avxvnni");
  cpu.pairSpeed = getPairSpeed(cpu);
  // LLVM would split the instruction to shorten a chain of them, but a tile has
  // enough chains to hide their latency.
  if (cpu.hasDotProducts)
    cpu.features = "+fast-dpwssd";
  return cpu;
}

static TargetCpu describeHost() {
  FeatureSet features = llvm::sys::getHostCPUFeatures();
  TargetCpu host = describeCpu(llvm::sys::getHostCPUName(), features);
  host.levelTwoBytes =
      std::max<int64_t>(host.levelTwoBytes, sysconf(_SC_LEVEL2_CACHE_SIZE));

  // Sorted, so that equal hosts give equal texts. Removing a feature removes
  // those that imply it, so removals come first.
  SmallVector<std::string> changes;
  for (const auto &[name, isPresent] : features)
    changes.push_back((isPresent ? "+" : "-") + name.str());
  if (!host.features.empty())
    changes.push_back(host.features);
  llvm::sort(changes, std::greater());
  host.features = llvm::join(changes, ",");
  return host;
}

/// Code uses NEON alone, even where the CPU has SVE.
static std::optional<TargetCpu> describeArm(StringRef name) {
  namespace arm = llvm::AArch64;
  arm::ExtensionSet extensions;
  if (std::optional<arm::CpuInfo> core = arm::parseCpu(name))
    extensions.addCPUDefaults(*core);
  else if (const arm::ArchInfo *version = arm::parseArch(name);
           version && version->Name == name)
    extensions.addArchDefaults(*version);
  else
    return std::nullopt;
  bool hasDotProducts = extensions.Enabled.test(arm::AEK_DOTPROD);
  TargetCpu cpu{llvm::Triple::aarch64, name.str(),
                hasDotProducts ? "+neon,+dotprod" : "+neon"};
  cpu.vectorBytes = cpu.pairVectorBytes = 16;
  cpu.vectorRegisters = 32;
  cpu.levelTwoBytes = 256 << 10;
  cpu.hasDotProducts = hasDotProducts;
  // An instruction takes as many products as for floats, on half of the units.
  cpu.pairSpeed = 0.5;
  return cpu;
}

llvm::Expected<TargetCpu> TargetCpu::get(StringRef name) {
  if (name == "host")
    return describeHost();
  if (std::optional<TargetCpu> cpu = describeArm(name))
    return std::move(*cpu);

  // LLVM only warns about an unknown name, and aborts on a 32-bit CPU.
  if (llvm::X86::parseArchX86(name) == llvm::X86::CK_None)
    return llvm::createStringError("unknown CPU '" + name +
                                   "'; 'llc -mcpu=help' lists the names");
  if (llvm::X86::parseArchX86(name, /*Only64Bit=*/true) == llvm::X86::CK_None)
    return llvm::createStringError("CPU '" + name + "' is not a 64-bit CPU");
  SmallVector<StringRef> names;
  llvm::X86::getFeaturesForCPU(name, names);
  FeatureSet features;
  for (StringRef feature : names) {
    features[feature] = true;
    llvm::X86::updateImpliedFeatures(feature, /*Enabled=*/true, features);
  }
  return describeCpu(name, features);
}

std::optional<TargetCpu> TargetCpu::get(StringRef name, Location loc) {
  llvm::Expected<TargetCpu> cpu = get(name);
  if (cpu)
    return std::move(*cpu);
  emitError(loc, toString(cpu.takeError()));
  return std::nullopt;
}
