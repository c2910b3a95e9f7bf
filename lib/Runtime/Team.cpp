//===- Team.cpp - The process's pool of threads ---------------------------===//
//
// A caller offers each share of a kernel to a free worker, and runs the first
// itself. It then takes back every offer that has not been accepted, so a
// worker that is asleep, or has lost its core, does not hold the kernel up.
//
// Arm orders memory weakly, so all plain data changes hands through an atomic:
// a job and its inputs through `State::Offered`, the results through the
// `State::Held` that follows, a worker through `State::Free`, and a new worker
// through the pool's size. `Waiter` needs sequential consistency besides, since
// each side stores one variable and then loads the other's.
//
//===----------------------------------------------------------------------===//

#include "Team.h"

#include "FloatMode.h"
#include "PdOp/Runtime/Host.h"
#include "PdOp/Runtime/Session.h"
#include "Waiter.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <pthread.h>
#include <utility>

using namespace pdrt;

namespace {

/// One `Team::runShares`. It lives on the caller's stack.
struct Job {
  void run(int share) const { function(body, share); }

  /// Runs the shares that were offered to nobody.
  void runLeftovers() {
    while (nextLeftover.load(std::memory_order_relaxed) < count)
      if (int share = nextLeftover++; share < count)
        run(share);
  }

  const void *body;
  Team::ShareFunction function;
  int count;
  std::atomic<int> nextLeftover;
  /// Whether each of its threads can have a core.
  bool maySpin;
};

/// A thread of the pool. It belongs to one caller from `hire` to `dismiss`.
class alignas(kAlignment) Worker {
public:
  bool hire() { return state == State::Free && move(State::Free, State::Held); }

  void offer(Job &offered) {
    job = &offered;
    state = State::Offered;
    forOffer.wake();
  }

  /// Fails if the worker has begun its share.
  bool withdrawOffer() {
    return state == State::Offered && move(State::Offered, State::Held);
  }

  void dismiss() {
    forResult.waitUntil([&] { return state != State::Working; }, job->maySpin);
    state.store(State::Free, std::memory_order_release);
  }

  [[noreturn]] void serve() {
    FloatMode mode(FloatMode::kForKernels);
    bool maySpin = false;
    while (true) {
      forOffer.waitUntil([&] { return state == State::Offered; }, maySpin);
      if (!move(State::Offered, State::Working))
        continue;
      maySpin = job->maySpin;
      job->run(share);
      job->runLeftovers();
      state = State::Held;
      forResult.wake();
    }
  }

  int share = 0;
  /// The next worker that the same caller has hired.
  Worker *colleague = nullptr;

private:
  enum class State : uint8_t { Free, Held, Offered, Working };

  bool move(State from, State to) {
    return state.compare_exchange_strong(from, to);
  }

  std::atomic<State> state = State::Held;
  Job *job = nullptr;
  alignas(kAlignment) Waiter forOffer;
  Waiter forResult;
};

/// It has no destructor, since workers may run until the process ends.
struct Pool {
  /// Returns the first free worker from number `next` on, or else a new one if
  /// fewer than `limit` exist, or else null.
  Worker *hire(int &next, int limit);
  Worker *grow(int limit);

  std::array<Worker *, kMaxThreads> workers;
  std::atomic<int> size;
  std::atomic<bool> isGrowing;
  /// The workers that all teams together could use.
  std::atomic<int> demand;
  alignas(kAlignment) std::atomic<int> callers;
};

} // namespace

static Pool pool;

/// Returns null if the system has no thread to give.
static Worker *startWorker() {
  std::unique_ptr<Worker> worker(new (std::nothrow) Worker());
  if (!worker)
    return nullptr;
  auto serve = [](void *self) -> void * {
    pthread_setname_np(pthread_self(), "pdop-worker");
    static_cast<Worker *>(self)->serve();
  };
  // The host's signals are for the host's threads, but a fault must reach its
  // handler from any thread.
  sigset_t blocked, callerBlocks;
  sigfillset(&blocked);
  for (int fault : {SIGBUS, SIGFPE, SIGILL, SIGSEGV})
    sigdelset(&blocked, fault);
  pthread_sigmask(SIG_SETMASK, &blocked, &callerBlocks);
  pthread_t thread;
  int error = pthread_create(&thread, /*attr=*/nullptr, serve, worker.get());
  pthread_sigmask(SIG_SETMASK, &callerBlocks, nullptr);
  return error ? nullptr : worker.release();
}

Worker *Pool::grow(int limit) {
  if (size >= limit || isGrowing.exchange(true))
    return nullptr;
  Worker *worker = size < limit ? startWorker() : nullptr;
  if (worker) {
    workers[size] = worker;
    ++size;
  }
  isGrowing = false;
  return worker;
}

Worker *Pool::hire(int &next, int limit) {
  while (next < size)
    if (Worker *worker = workers[next++]; worker->hire())
      return worker;
  return grow(limit);
}

/// A child has only the thread that forked.
static void forgetThreads() {
  pool.size = 0;
  pool.isGrowing = false;
  pool.callers = 0;
}

Team::Team(int threads)
    : threads(threads), cpus(std::min(countUsableCpus(), kMaxThreads)) {
  [[maybe_unused]] static const int once =
      pthread_atfork(nullptr, nullptr, forgetThreads);
  pool.demand += threads - 1;
}

Team::~Team() { pool.demand -= threads - 1; }

Team::Caller::Caller() { ++pool.callers; }
Team::Caller::~Caller() { --pool.callers; }

void Team::run(int count, const void *body, ShareFunction function) const {
  // How many threads may work at once, over all calls.
  int cores = std::max(threads, cpus);
  // A worker would only take turns with a caller that has its core.
  int wanted = std::min({count - 1, threads - 1, cores - pool.callers});
  int limit = std::min<int>(cores - 1, pool.demand);
  Worker *first = nullptr;
  Worker **last = &first;
  int hired = 0;
  for (int next = 0; hired < wanted && (*last = pool.hire(next, limit));) {
    (*last)->share = ++hired;
    last = &(*last)->colleague;
  }
  *last = nullptr;

  Job job{body, function, count, hired + 1, /*maySpin=*/threads <= cpus};
  for (Worker *worker = first; worker; worker = worker->colleague)
    worker->offer(job);
  if (count > 0)
    job.run(0);
  job.runLeftovers();
  for (Worker *worker = first; worker; worker = worker->colleague)
    if (worker->withdrawOffer())
      job.run(worker->share);
  while (first)
    std::exchange(first, first->colleague)->dismiss();
}
