//===- Threads.cpp - Running oneDNN on a session's team -------------------===//

#include "OneDNN/Threads.h"

using namespace pdrt::onednn;

static thread_local bool isInShare = false;

dnnl::stream Threads::makeStream(const dnnl::engine &engine) {
  dnnl_threadpool_interop_set_max_concurrency(team.getThreads());
  return dnnl::threadpool_interop::make_stream(engine, this);
}

bool Threads::get_in_parallel() const { return isInShare; }

void Threads::parallel_for(int count,
                           const std::function<void(int, int)> &body) {
  team.runShares(count, [&](int share) {
    isInShare = true;
    body(share, count);
    isInShare = false;
  });
}
