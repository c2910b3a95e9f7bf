//===- Threads.h - Running oneDNN on a session's team -----------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_ONEDNN_THREADS_H
#define PDOP_LIB_RUNTIME_ONEDNN_THREADS_H

#include "Team.h"

#include <dnnl_threadpool.hpp>

namespace pdrt::onednn {

/// oneDNN divides its work by the team's size, however many threads turn up.
class Threads : public dnnl::threadpool_interop::threadpool_iface {
public:
  explicit Threads(const Team &team) : team(team) {}

  /// Also sets the number of threads for which the calling thread's next
  /// primitives are made.
  dnnl::stream makeStream(const dnnl::engine &engine);

  int get_num_threads() const override { return team.getThreads(); }
  bool get_in_parallel() const override;
  uint64_t get_flags() const override { return 0; }
  void parallel_for(int count,
                    const std::function<void(int, int)> &body) override;
  void wait() override {}

private:
  const Team &team;
};

} // namespace pdrt::onednn

#endif // PDOP_LIB_RUNTIME_ONEDNN_THREADS_H
