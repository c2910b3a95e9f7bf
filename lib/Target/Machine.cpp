//===- Machine.cpp - LLVM's code generator for a CPU ----------------------===//

#include "PdOp/Target/TargetCpu.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

#include <mutex>

using namespace mlir;
using namespace mlir::pdop;

static void initializeBackends() {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
}

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
TargetCpu::createMachine() const {
  static std::once_flag initialized;
  std::call_once(initialized, initializeBackends);
  std::string triple =
      (llvm::Triple::getArchTypeName(architecture) + "-unknown-linux-gnu")
          .str();
  std::string reason;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, reason);
  if (!target)
    return llvm::createStringError("LLVM cannot generate code for " + triple +
                                   ": " + reason);
  // The next level schedules instructions again, which a CPU does by itself.
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      triple, isArm() ? "generic" : name, features, llvm::TargetOptions(),
      llvm::Reloc::PIC_,
      /*CM=*/std::nullopt, llvm::CodeGenOptLevel::Less));
}

/// Whether LLVM may select such instructions for plain arithmetic. The others
/// need an intrinsic, and virtual machines often hide them.
static bool canBeGenerated(StringRef feature) {
  static constexpr llvm::StringLiteral kFamilies[] = {
      "avx",  "bmi",  "ccmp",   "cf",  "cmov",      "cx",    "dotprod",
      "egpr", "evex", "f16c",   "fma", "gfni",      "lzcnt", "movbe",
      "ndd",  "nf",   "popcnt", "ppx", "push2pop2", "sahf",  "sse",
      "ssse", "tbm",  "xop",    "zu"};
  return llvm::any_of(
      kFamilies, [&](StringRef family) { return feature.starts_with(family); });
}

llvm::Expected<std::vector<std::string>> TargetCpu::getNeededFeatures() const {
  auto machine = createMachine();
  if (!machine)
    return machine.takeError();
  const llvm::MCSubtargetInfo &subtarget = *(*machine)->getMCSubtargetInfo();
  std::vector<std::string> needed;
  for (const llvm::SubtargetFeatureKV &feature :
       subtarget.getAllProcessorFeatures())
    if (subtarget.hasFeature(feature.Value) && canBeGenerated(feature.Key))
      needed.emplace_back(feature.Key);
  return needed;
}

llvm::Error TargetCpu::checkRunsOnHost() const {
  if (isArm())
    return llvm::createStringError(
        "code for CPU '" + name +
        "' cannot run on this machine; pd-compile makes a library for Arm");
  llvm::Expected<std::vector<std::string>> needed = getNeededFeatures();
  if (!needed)
    return needed.takeError();
  llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
  SmallVector<StringRef> missing;
  for (StringRef feature : *needed)
    if (host.contains(feature) && !host.at(feature))
      missing.push_back(feature);
  if (missing.empty())
    return llvm::Error::success();
  return llvm::createStringError("code for CPU '" + name +
                                 "' cannot run on this machine, which lacks " +
                                 llvm::join(missing, ", "));
}
