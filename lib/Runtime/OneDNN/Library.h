//===- Library.h - A session's use of oneDNN --------------------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_ONEDNN_LIBRARY_H
#define PDOP_LIB_RUNTIME_ONEDNN_LIBRARY_H

#include "OneDNN/PackedWeights.h"
#include "OneDNN/Plan.h"
#include "OneDNN/Threads.h"
#include "SessionState.h"

namespace pdrt::onednn {

class PlanBuilder;

struct Library : KernelLibrary {
  explicit Library(const Team &team) : threads(team) {}

  /// Frees the primitives, and the weights that were packed for them.
  void forgetPlans() override;

  const dnnl::engine engine{dnnl::engine::kind::cpu, 0};
  Threads threads;
  PackedWeights packedWeights;
  /// A site is its constants and its weights, since layers that are alike may
  /// share the former. Plans hold machine code, so few are kept.
  PlanCache<Plan> plans{/*siteWords=*/2, /*plansPerSite=*/16};
};

/// Implements a `LibraryFunction`. `build` adds the steps for shapes that have
/// no plan yet, unless the destination is empty.
int32_t invoke(Call &call, const int64_t *constants, const int64_t *operands,
               const char *label, void (*build)(PlanBuilder &));

} // namespace pdrt::onednn

#endif // PDOP_LIB_RUNTIME_ONEDNN_LIBRARY_H
