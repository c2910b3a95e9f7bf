//===- TargetCpu.h - The CPU that code is for -------------------*- C++ -*-===//

#ifndef PDOP_TARGET_TARGETCPU_H
#define PDOP_TARGET_TARGETCPU_H

#include "mlir/IR/Location.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace mlir::pdop {

/// An x86-64 or 64-bit Arm CPU, as schedules and LLVM both see it.
struct TargetCpu {
  /// Takes LLVM's name for a CPU or for a version of Arm, or "host".
  static llvm::Expected<TargetCpu> get(StringRef name);
  /// The same for a pass, which reports the error at `loc`.
  static std::optional<TargetCpu> get(StringRef name, Location loc);

  llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createMachine() const;

  /// LLVM's names for the optional instructions that code for this CPU may use.
  llvm::Expected<std::vector<std::string>> getNeededFeatures() const;
  /// Fails if code for this CPU could use instructions that the host lacks.
  llvm::Error checkRunsOnHost() const;

  bool isArm() const { return architecture == llvm::Triple::aarch64; }
  /// Whether a product can take one factor from any lane of a register.
  bool multipliesByLane() const { return isArm(); }

  llvm::Triple::ArchType architecture = llvm::Triple::x86_64;
  std::string name;
  /// Departures from what the name implies, such as "+avx2,-avx512f". On Arm
  /// these are all that code uses, and the name only tunes it.
  std::string features;
  int64_t vectorBytes = 0;
  int64_t vectorRegisters = 0;
  /// The largest cache that a core has to itself.
  int64_t levelTwoBytes = 0;
  /// The widest vector whose 16-bit integers one instruction multiplies, adding
  /// the products in pairs.
  int64_t pairVectorBytes = 0;
  /// Whether one instruction adds four products of bytes to a sum. On x86-64,
  /// another then does so for a pair of 16-bit products.
  bool hasDotProducts = false;
  /// How many products of 16-bit integers take the time of one of `f32`.
  double pairSpeed = 1;
};

} // namespace mlir::pdop

#endif // PDOP_TARGET_TARGETCPU_H
