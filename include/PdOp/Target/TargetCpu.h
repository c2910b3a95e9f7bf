//===- TargetCpu.h - The CPU that code is for -------------------*- C++ -*-===//

#ifndef PDOP_TARGET_TARGETCPU_H
#define PDOP_TARGET_TARGETCPU_H

#include "mlir/IR/Location.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <optional>
#include <string>

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace mlir::pdop {

/// A CPU of the host's architecture, as schedules and LLVM both see it.
struct TargetCpu {
  /// Takes LLVM's name for a CPU, or "host".
  static llvm::Expected<TargetCpu> get(StringRef name);
  /// The same for a pass, which reports the error at `loc`.
  static std::optional<TargetCpu> get(StringRef name, Location loc);

  llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createMachine() const;

  /// Fails if code for this CPU could use instructions that the host lacks.
  llvm::Error checkRunsOnHost() const;

  std::string name;
  /// Departures from what the name implies, such as "+avx2,-avx512f".
  std::string features;
  int64_t vectorBytes = 0;
  int64_t vectorRegisters = 0;
  /// The largest cache that a core has to itself.
  int64_t levelTwoBytes = 0;
  /// The widest vector whose 16-bit integers one instruction multiplies, adding
  /// the products in pairs.
  int64_t pairVectorBytes = 0;
  /// Whether one instruction also adds such pairs to a sum, and another does so
  /// for four products of bytes.
  bool hasDotProducts = false;
  /// How many products of 16-bit integers take the time of one of `f32`.
  double pairSpeed = 1;
};

} // namespace mlir::pdop

#endif // PDOP_TARGET_TARGETCPU_H
