//===- TargetCpu.h - The CPU that code is for -------------------*- C++ -*-===//

#ifndef PDOP_EXECUTION_TARGETCPU_H
#define PDOP_EXECUTION_TARGETCPU_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace mlir::pdop {

/// A CPU of the host's architecture.
struct TargetCpu {
  /// Takes LLVM's name for a CPU, or "host".
  static llvm::Expected<TargetCpu> get(StringRef name);

  llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createMachine() const;

  /// Fails if code for this CPU could use instructions that the host lacks.
  llvm::Error checkRunsOnHost() const;

  std::string name;
  /// Departures from what the name implies, such as "+avx2,-avx512f".
  std::string features;
};

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_TARGETCPU_H
