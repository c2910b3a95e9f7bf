//===- ModelSignature.h - What a model takes and returns --------*- C++ -*-===//

#ifndef PDOP_RUNTIME_MODELSIGNATURE_H
#define PDOP_RUNTIME_MODELSIGNATURE_H

#include <cstdint>
#include <string>
#include <vector>

namespace pdrt {

/// One input or output. It is plain data, so that it outlives the IR.
struct TensorSpec {
  static constexpr int64_t kDynamic = -1;

  std::string name;
  /// The name as messages show it.
  std::string printableName;
  std::vector<int64_t> shape;
  /// The name that Paddle and NumPy give the element type, such as "float32".
  std::string dtype;
  int64_t elementBytes = 0;
};

struct ModelSignature {
  std::vector<TensorSpec> inputs;
  std::vector<TensorSpec> outputs;
};

/// Returns a text such as "[?, 3, 48]".
std::string formatShape(const std::vector<int64_t> &shape);

} // namespace pdrt

#endif // PDOP_RUNTIME_MODELSIGNATURE_H
