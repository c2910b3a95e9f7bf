//===- PlanBuilder.h - From a call's operands to a plan ---------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_ONEDNN_PLANBUILDER_H
#define PDOP_LIB_RUNTIME_ONEDNN_PLANBUILDER_H

#include "OneDNN/Layouts.h"
#include "OneDNN/Library.h"
#include "PdOp/Runtime/OneDNNAbi.h"

namespace pdrt::onednn {

/// Positions among a call's buffers.
constexpr int64_t kSourceBuffer = 0;
constexpr int64_t kWeightsBuffer = 1;
constexpr int64_t kFirstEpilogueBuffer = 2;

/// A buffer operand of a library call.
struct Operand {
  bool isEmpty() const;
  /// The elements of the dimensions before the last `dropped` ones.
  double countElements(int dropped = 0) const;
  Tensor in(Layout layout) const { return {location, layout(shape)}; }

  Location location;
  Shape shape;
};

dnnl::algorithm translate(Algorithm algorithm);

/// The attributes that every primitive starts from.
dnnl::primitive_attr getBaseAttributes();

class PlanBuilder {
public:
  PlanBuilder(Library &library, const int64_t *constants,
              const int64_t *operands);

  const dnnl::engine &getEngine() const { return library.engine; }
  bool hasConstantWeights() const { return signature.constantWeights != 0; }
  int64_t getIndex(int64_t position) const { return operands[position]; }
  const Operand &getBuffer(int64_t position) const { return buffers[position]; }
  const Operand &getDestination() const { return buffers.back(); }

  /// Returns the next record of the call's constants.
  template <typename Record>
  Record read() {
    return decode<Record>(constants);
  }

  /// Returns a tensor that lasts as long as one run of the plan.
  Tensor addTemporary(const Descriptor &descriptor);
  void clear(const Tensor &tensor) { plan.cleared.push_back(tensor); }
  void addStep(const dnnl::primitive_desc_base &primitive,
               std::vector<Argument> arguments, int64_t repeats = 1);
  void addReorder(const Tensor &from, const Tensor &to);

  /// Returns the weights in the layout `packed`. Constant ones are reordered
  /// now, and others by a step.
  Tensor packWeights(const Descriptor &plain, const Descriptor &packed);

  void countFlops(double flops) { plan.cost.flops += flops; }

  Plan takePlan();

private:
  Library &library;
  const int64_t *constants;
  const int64_t *operands;
  Signature signature;
  std::vector<Operand> buffers;
  Plan plan;
};

} // namespace pdrt::onednn

#endif // PDOP_LIB_RUNTIME_ONEDNN_PLANBUILDER_H
