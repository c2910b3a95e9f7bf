//===- Team.h - A session's use of the process's threads --------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_TEAM_H
#define PDOP_LIB_RUNTIME_TEAM_H

namespace pdrt {

/// The right to run on several threads: the caller's, and workers from the one
/// pool of the process. Any number of callers may use a team at once.
class Team {
public:
  explicit Team(int threads);
  Team(const Team &) = delete;
  Team &operator=(const Team &) = delete;
  ~Team();

  /// Counts a thread as taking a core while it lives.
  struct Caller {
    Caller();
    Caller(const Caller &) = delete;
    Caller &operator=(const Caller &) = delete;
    ~Caller();
  };

  int getThreads() const { return threads; }

  /// Calls `body`, which must not throw, once for each share from 0 up to
  /// `count`. Shares may run one after another, so none may wait for another.
  /// A share tends to get the same thread each time.
  template <typename Body>
  void runShares(int count, const Body &body) const {
    run(count, &body, [](const void *erased, int share) noexcept {
      (*static_cast<const Body *>(erased))(share);
    });
  }

  using ShareFunction = void (*)(const void *body, int share) noexcept;

private:
  void run(int count, const void *body, ShareFunction function) const;

  const int threads;
  const int cpus;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_TEAM_H
