//===- SessionState.h - What a model's calls share --------------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_SESSIONSTATE_H
#define PDOP_LIB_RUNTIME_SESSIONSTATE_H

#include "Allocator.h"
#include "Arena.h"
#include "PdOp/Runtime/Session.h"
#include "PlanCache.h"
#include "Team.h"
#include "Workspace.h"

#include <mutex>
#include <shared_mutex>

namespace pdrt {

/// What a library of kernels keeps for a session. Only code that calls such a
/// library refers to it, so a runtime can be linked without any.
struct KernelLibrary {
  virtual ~KernelLibrary() = default;
  /// Frees all that can be made again.
  virtual void forgetPlans() = 0;
};

/// Each member is either constant or safe to use from many threads.
struct Session::State {
  State(Weights weights, int threads, std::shared_ptr<Allocator> allocator);

  Budget &getBudget() const { return allocator->getBudget(); }

  const Weights weights;
  const std::vector<const void *> weightAddresses;
  const Team team;

  /// Calls share this, but one that needs the whole budget holds it alone.
  std::shared_timed_mutex running;
  /// Held on the way to `running`, so that later calls cannot starve that one.
  std::timed_mutex turnstile;
  const std::shared_ptr<Allocator> allocator;
  WorkspacePool workspaces;
  PlanCache<ArenaPlan> arenaPlans{/*siteWords=*/1, /*plansPerSite=*/64};
  /// Guards the pointer below, which the first use fills in.
  std::mutex libraryLock;
  std::unique_ptr<KernelLibrary> library;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_SESSIONSTATE_H
