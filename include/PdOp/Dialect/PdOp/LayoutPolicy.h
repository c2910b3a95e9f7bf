//===- LayoutPolicy.h - Whose layout preferences apply ----------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_LAYOUTPOLICY_H
#define PDOP_DIALECT_PDOP_LAYOUTPOLICY_H

#include <cstdint>

namespace mlir::pdop {

enum class LayoutPolicy : uint8_t {
  /// Measured with this compiler's kernels.
  Cpu,
  /// Paddle's, which were tuned for half precision on GPUs.
  Paddle
};

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_LAYOUTPOLICY_H
