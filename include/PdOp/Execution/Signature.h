//===- Signature.h - What a model takes and returns -------------*- C++ -*-===//

#ifndef PDOP_EXECUTION_SIGNATURE_H
#define PDOP_EXECUTION_SIGNATURE_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace mlir::pdop {

/// One input or output. It is plain data, so that it outlives the IR.
struct TensorSpec {
  static constexpr int64_t kDynamic = -1;

  std::string name;
  std::vector<int64_t> shape;
  /// The name that Paddle and NumPy give the element type, such as "float32".
  std::string dtype;
  int64_t elementBytes;
};

struct Signature {
  std::vector<TensorSpec> inputs;
  std::vector<TensorSpec> outputs;
};

/// Returns a text such as "[?, 3, 48]".
std::string formatShape(ArrayRef<int64_t> shape);

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_SIGNATURE_H
