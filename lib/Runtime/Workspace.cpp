//===- Workspace.cpp - Memory that calls take turns with ------------------===//

#include "Workspace.h"

using namespace pdrt;

WorkspacePool::Lease::Lease(WorkspacePool &pool) : pool(pool) {
  std::lock_guard lock(pool.mutex);
  if (pool.idle.empty())
    held.emplace_back();
  else
    held.splice(held.begin(), pool.idle, pool.idle.begin());
}

WorkspacePool::Lease::~Lease() {
  std::lock_guard lock(pool.mutex);
  pool.idle.splice(pool.idle.begin(), held);
}

void WorkspacePool::clear() {
  std::lock_guard lock(mutex);
  idle.clear();
}

void WorkspacePool::trim() {
  std::lock_guard lock(mutex);
  for (Workspace &workspace : idle) {
    for (ReusableBlock &arena : workspace.arenas)
      arena.trim();
    workspace.scratch.trim();
  }
}
