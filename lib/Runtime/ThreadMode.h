//===- ThreadMode.h - The settings that a call runs under -------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_THREADMODE_H
#define PDOP_LIB_RUNTIME_THREADMODE_H

namespace pdrt {

/// Sets up the calling thread for compiled code, and restores it afterwards.
/// OpenMP's workers take on its floating-point mode in each parallel region.
class ThreadMode {
public:
  explicit ThreadMode(int threads);
  ThreadMode(const ThreadMode &) = delete;
  ThreadMode &operator=(const ThreadMode &) = delete;
  ~ThreadMode();

private:
  unsigned callerFloatMode;
  int callerThreads;
  int callerAllowsFewer;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_THREADMODE_H
