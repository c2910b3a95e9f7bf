//===- Signature.cpp - What a model takes and returns ---------------------===//

#include "PdOp/Execution/Signature.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

std::string pdop::formatShape(ArrayRef<int64_t> shape) {
  auto formatExtent = [](int64_t extent) {
    return extent == TensorSpec::kDynamic ? "?" : std::to_string(extent);
  };
  return "[" + llvm::join(llvm::map_range(shape, formatExtent), ", ") + "]";
}
