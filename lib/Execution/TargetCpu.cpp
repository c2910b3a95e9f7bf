//===- TargetCpu.cpp - The CPU that code is for ---------------------------===//

#include "PdOp/Execution/TargetCpu.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;
using namespace mlir::pdop;

/// Sorted, so that equal hosts give equal texts.
static SmallVector<std::string> listHostFeatures(bool arePresent) {
  SmallVector<std::string> names;
  for (const auto &[name, isPresent] : llvm::sys::getHostCPUFeatures())
    if (isPresent == arePresent)
      names.push_back(name.str());
  llvm::sort(names);
  return names;
}

static TargetCpu getHostCpu() {
  llvm::SubtargetFeatures features;
  for (bool isPresent : {false, true})
    for (const std::string &name : listHostFeatures(isPresent))
      features.AddFeature(name, isPresent);
  return {llvm::sys::getHostCPUName().str(), features.getString()};
}

llvm::Expected<TargetCpu> TargetCpu::get(StringRef name) {
  TargetCpu host = getHostCpu();
  if (name == "host")
    return host;

  // LLVM only warns about an unknown name, and aborts on a 32-bit CPU.
  auto machine = host.createMachine();
  if (!machine)
    return machine.takeError();
  if (!(*machine)->getMCSubtargetInfo()->isCPUStringValid(name))
    return llvm::createStringError("unknown CPU '" + name +
                                   "'; 'llc -mcpu=help' lists the names");
  TargetCpu cpu{name.str(), ""};
  machine = cpu.createMachine();
  if (!machine)
    return machine.takeError();
  if ((*machine)->getTargetTriple().isX86() &&
      !(*machine)->getMCSubtargetInfo()->checkFeatures("+64bit"))
    return llvm::createStringError("CPU '" + name + "' is not a 64-bit CPU");
  return cpu;
}

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
TargetCpu::createMachine() const {
  static const bool lacksNativeTarget =
      llvm::InitializeNativeTarget() ||
      llvm::InitializeNativeTargetAsmPrinter();
  std::string triple = llvm::sys::getProcessTriple();
  std::string reason;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, reason);
  if (lacksNativeTarget || !target)
    return llvm::createStringError("LLVM cannot generate code for " + triple +
                                   ": " + reason);
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      triple, name, features, llvm::TargetOptions(), llvm::Reloc::PIC_));
}

/// Whether LLVM may select such instructions for plain arithmetic. The others
/// need an intrinsic, and virtual machines often hide them.
static bool canBeGenerated(StringRef feature) {
  static constexpr llvm::StringLiteral kFamilies[] = {
      "avx",  "bmi",       "ccmp", "cf",    "cmov",  "cx",  "egpr", "evex",
      "f16c", "fma",       "gfni", "lzcnt", "movbe", "ndd", "nf",   "popcnt",
      "ppx",  "push2pop2", "sahf", "sse",   "ssse",  "tbm", "xop",  "zu"};
  return llvm::any_of(
      kFamilies, [&](StringRef family) { return feature.starts_with(family); });
}

llvm::Error TargetCpu::checkRunsOnHost() const {
  auto machine = createMachine();
  if (!machine)
    return machine.takeError();
  SmallVector<std::string> missing = listHostFeatures(/*arePresent=*/false);
  llvm::erase_if(missing, [&](const std::string &feature) {
    return !canBeGenerated(feature) ||
           !(*machine)->getMCSubtargetInfo()->checkFeatures("+" + feature);
  });
  if (missing.empty())
    return llvm::Error::success();
  return llvm::createStringError("code for CPU '" + name +
                                 "' cannot run on this machine, which lacks " +
                                 llvm::join(missing, ", "));
}
