//===- Target.h - What the target CPU offers --------------------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_TARGET_H
#define PDOP_LIB_CODEGEN_TARGET_H

#include "mlir/Support/LLVM.h"

#include <optional>

namespace mlir::pdop {

struct Target {
  /// `cpu` is "host" or LLVM's name for an x86-64 CPU.
  static std::optional<Target> get(StringRef cpu);

  int64_t vectorBytes;
  int64_t vectorRegisters;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_TARGET_H
