//===- ModelImage.h - A compiled model as bytes -----------------*- C++ -*-===//
//
// The cache and Python's pickles hold this form. Only the build that wrote an
// image reads it. The weights come first, so that they are used where they are
// read:
//
//   weights, object files, a description in JSON, a footer of fixed size
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_EXECUTION_MODELIMAGE_H
#define PDOP_EXECUTION_MODELIMAGE_H

#include "PdOp/Execution/CompiledModel.h"

namespace mlir::pdop {

/// The image is one part after the other.
struct ModelImage {
  size_t size() const { return weights.size() + trailer.size(); }

  /// Points into the model.
  StringRef weights;
  std::string trailer;
};

ModelImage makeModelImage(const CompiledModel &model);

/// Has `fill` supply an image of `size` bytes. Refuses one that is damaged or
/// from another build, but cannot detect a forgery.
llvm::Expected<CompiledModel>
readModelImage(uint64_t size, function_ref<bool(MutableArrayRef<char>)> fill);

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_MODELIMAGE_H
