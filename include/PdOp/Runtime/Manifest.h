//===- Manifest.h - What a model's library says of itself -------*- C++ -*-===//

#ifndef PDOP_RUNTIME_MANIFEST_H
#define PDOP_RUNTIME_MANIFEST_H

#include "PdOp/Runtime/ModelSignature.h"

#include <string_view>

namespace pdrt {

/// It is read by the runtime that it was linked with, so its bytes have no
/// version and need no checks.
struct Manifest {
  static Manifest read(std::string_view bytes);
  std::string write() const;

  ModelSignature signature;
  std::vector<int64_t> weightOffsets;
  std::string cpu;
  /// LLVM's names for the instructions that the code may use.
  std::vector<std::string> features;
};

} // namespace pdrt

#endif // PDOP_RUNTIME_MANIFEST_H
