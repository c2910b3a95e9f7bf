//===- Machine.cpp - LLVM's code generator for a CPU ----------------------===//

#include "PdOp/Target/TargetCpu.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;
using namespace mlir::pdop;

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
  // The next level schedules instructions again, which a CPU does by itself.
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      triple, name, features, llvm::TargetOptions(), llvm::Reloc::PIC_,
      /*CM=*/std::nullopt, llvm::CodeGenOptLevel::Less));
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
  SmallVector<std::string> missing;
  for (const auto &[feature, isPresent] : llvm::sys::getHostCPUFeatures())
    if (!isPresent && canBeGenerated(feature) &&
        (*machine)->getMCSubtargetInfo()->checkFeatures("+" + feature.str()))
      missing.push_back(feature.str());
  llvm::sort(missing);
  if (missing.empty())
    return llvm::Error::success();
  return llvm::createStringError("code for CPU '" + name +
                                 "' cannot run on this machine, which lacks " +
                                 llvm::join(missing, ", "));
}
