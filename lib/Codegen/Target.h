//===- Target.h - What the target CPU offers --------------------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_TARGET_H
#define PDOP_LIB_CODEGEN_TARGET_H

#include "mlir/IR/Location.h"

#include <optional>

namespace mlir::pdop {

struct Target {
  /// `cpu` is "host" or LLVM's name for an x86-64 CPU.
  /// An unknown one is reported as an error.
  static std::optional<Target> get(StringRef cpu, Location loc);

  int64_t vectorBytes;
  int64_t vectorRegisters;
  /// The largest cache that a core has to itself.
  int64_t levelTwoBytes;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_TARGET_H
