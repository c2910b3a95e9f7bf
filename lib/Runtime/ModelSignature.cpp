//===- ModelSignature.cpp - What a model takes and returns ----------------===//

#include "PdOp/Runtime/ModelSignature.h"

std::string pdrt::formatShape(const std::vector<int64_t> &shape) {
  std::string text;
  for (int64_t extent : shape) {
    if (!text.empty())
      text += ", ";
    text += extent == TensorSpec::kDynamic ? "?" : std::to_string(extent);
  }
  return "[" + text + "]";
}
