//===- Plan.h - The primitives for one call site and shape ------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_ONEDNN_PLAN_H
#define PDOP_LIB_RUNTIME_ONEDNN_PLAN_H

#include "PdOp/Runtime/Session.h"

#include <dnnl.hpp>

namespace pdrt::onednn {

using Descriptor = dnnl::memory::desc;
using Shape = dnnl::memory::dims;

/// Where data is, in terms that hold from one call to the next.
struct Location {
  enum class Kind { OperandSlot, ScratchOffset, Address };
  Kind kind;
  int64_t value;
  /// In bytes, from there.
  int64_t offset = 0;
};

struct Tensor {
  Location location;
  Descriptor descriptor;
};

/// A tensor in one of a primitive's roles, such as `DNNL_ARG_SRC`.
struct Argument {
  int role;
  Tensor tensor;
  /// The bytes by which it moves on for each repeat of its step.
  int64_t stride = 0;
};

struct Step {
  dnnl::primitive primitive;
  std::vector<Argument> arguments;
  /// With several, each adds to the destination.
  int64_t repeats = 1;
  /// With more than `kRepeatsPerTotal`, has a `double` for each result.
  std::optional<Location> totals = std::nullopt;
};

/// So many sums can be added in single precision before they drift.
constexpr int64_t kRepeatsPerTotal = 32;

/// All that a library call does. It holds no state, so calls can share it.
struct Plan {
  /// `scratch` has `scratchBytes` bytes. Like `stream`, it belongs to this call
  /// alone.
  void run(const dnnl::stream &stream, const int64_t *operands,
           std::byte *scratch) const;

  /// Filled with zeros before the first step.
  std::vector<Tensor> cleared;
  std::vector<Step> steps;
  int64_t scratchBytes = 0;
  /// Keeps alive what the steps refer to by address.
  std::shared_ptr<void> packedWeights;
  /// oneDNN's names for the steps.
  std::string implementation;
  Cost cost;
};

} // namespace pdrt::onednn

#endif // PDOP_LIB_RUNTIME_ONEDNN_PLAN_H
