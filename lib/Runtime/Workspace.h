//===- Workspace.h - Memory that calls take turns with ----------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_WORKSPACE_H
#define PDOP_LIB_RUNTIME_WORKSPACE_H

#include "Memory.h"
#include "PlanCache.h"
#include "Window.h"

#include <deque>
#include <list>
#include <mutex>

namespace pdrt {

/// What one call works in, and a later one finds ready.
struct Workspace {
  /// One for each `pdrtPlanArena` of a call, in order.
  std::deque<ReusableBlock> arenas;
  /// For each thread, one for each buffer of the running group of kernels.
  std::deque<std::deque<Window>> windows;
  /// Belongs to the running library function.
  ReusableBlock scratch;
  /// Where keys are built, so that a lookup allocates nothing.
  PlanKey key;
};

/// Holds as many workspaces as there have been calls at once.
class WorkspacePool {
public:
  /// The sole use of one workspace.
  class Lease {
  public:
    explicit Lease(WorkspacePool &pool);
    Lease(const Lease &) = delete;
    Lease &operator=(const Lease &) = delete;
    ~Lease();

    Workspace &get() { return held.front(); }

  private:
    WorkspacePool &pool;
    /// A list of one, so that handing it back cannot fail.
    std::list<Workspace> held;
  };

  /// Frees those that no call is using.
  void clear();
  /// Trims their blocks.
  void trim();

private:
  std::mutex mutex;
  /// Most recently used first, since that one may still be in cache.
  std::list<Workspace> idle;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_WORKSPACE_H
