//===- Host.h - What the process may use of its machine ---------*- C++ -*-===//

#ifndef PDOP_RUNTIME_HOST_H
#define PDOP_RUNTIME_HOST_H

#include <cstdint>
#include <string>

namespace pdrt {

constexpr int kMaxThreads = 1024;

/// The CPUs in the calling thread's affinity mask, or fewer if a control group
/// has a quota. `root` is the folder that holds `proc` and `sys`.
int countUsableCpus(const std::string &root = "");

/// `$OMP_NUM_THREADS`, or else the usable CPUs.
int getDefaultThreads();

/// The machine's memory, or less if a control group says so. Linux grants
/// larger allocations, and kills the process that then uses them.
int64_t findTotalMemory(const std::string &root = "");

} // namespace pdrt

#endif // PDOP_RUNTIME_HOST_H
