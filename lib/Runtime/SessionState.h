//===- SessionState.h - What a model's calls share --------------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_SESSIONSTATE_H
#define PDOP_LIB_RUNTIME_SESSIONSTATE_H

#include "Arena.h"
#include "OneDNN/Library.h"
#include "PdOp/Runtime/Session.h"
#include "PlanCache.h"
#include "Workspace.h"

namespace pdrt {

/// Each member is either constant or safe to use from many threads.
struct Session::State {
  State(std::vector<Buffer> weights, int threads);

  const std::vector<Buffer> weights;
  const std::vector<const void *> weightAddresses;
  const int threads;

  WorkspacePool workspaces;
  PlanCache<ArenaPlan> arenaPlans{/*siteWords=*/1, /*plansPerSite=*/64};
  onednn::Library oneDnn;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_SESSIONSTATE_H
