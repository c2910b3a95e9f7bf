//===- Contraction.h - Sums of products, and their epilogue -----*- C++ -*-===//
//
// What convolutions and matmul have in common.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_RUNTIME_ONEDNN_CONTRACTION_H
#define PDOP_LIB_RUNTIME_ONEDNN_CONTRACTION_H

#include "OneDNN/PlanBuilder.h"

#include <functional>

namespace pdrt::onednn {

struct Contraction {
  Tensor source;
  /// The weights as they are stored.
  Descriptor weights;
  /// That of the destination and of the post-ops' operands.
  Layout layout;
  /// Chooses a primitive. A zero `bias` stands for none.
  std::function<dnnl::primitive_desc(const Descriptor &bias,
                                     const dnnl::primitive_attr &attributes)>
      choose;
};

/// Adds the steps of a contraction, and of the epilogue that is next in the
/// call's constants. `describe` is not called if there is nothing to sum.
void addContraction(PlanBuilder &builder,
                    const std::function<Contraction()> &describe);

/// Adds a step for that epilogue alone, which works on the destination in
/// place.
void addEpilogue(PlanBuilder &builder);

} // namespace pdrt::onednn

#endif // PDOP_LIB_RUNTIME_ONEDNN_CONTRACTION_H
