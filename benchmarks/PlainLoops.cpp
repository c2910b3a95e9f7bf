//===- PlainLoops.cpp - What data_movement.py compares with ---------------===//
//
// Each function runs once and returns the seconds that it took, by the clock
// that profiles use.
//
//===----------------------------------------------------------------------===//

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <malloc.h>
#include <thread>
#include <vector>

template <typename Work>
static double measureSeconds(Work work) {
  auto start = std::chrono::steady_clock::now();
  work();
  auto end = std::chrono::steady_clock::now();
  return std::chrono::duration<double>(end - start).count();
}

extern "C" {

/// Keeps freed memory mapped, so that no side pays for page faults.
void keepFreedMemory() {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT32_MAX);
}

/// [4, 16, 144] + [4, 1, 144]
double addMask(const float *__restrict x, const float *__restrict mask,
               float *__restrict out) {
  return measureSeconds([=] {
    for (int window = 0; window < 4; ++window)
      for (int head = 0; head < 16; ++head)
        for (int i = 0; i < 144; ++i)
          out[(window * 16 + head) * 144 + i] =
              x[(window * 16 + head) * 144 + i] + mask[window * 144 + i];
  });
}

/// [6, 1, 144] - [6, 144, 1]
double subtractOuter(const float *__restrict row,
                     const float *__restrict column, float *__restrict out) {
  return measureSeconds([=] {
    for (int window = 0; window < 6; ++window)
      for (int i = 0; i < 144; ++i)
        for (int j = 0; j < 144; ++j)
          out[(window * 144 + i) * 144 + j] =
              row[window * 144 + j] - column[window * 144 + i];
  });
}

/// The other threads are spinning by the time that the clock starts.
double copyBytes(const char *from, char *to, int64_t bytes, int threads) {
  std::atomic<int> arrivals = 0;
  auto meet = [&](int time) {
    for (++arrivals; arrivals < time * threads;)
      std::this_thread::yield();
  };
  auto copyPart = [&](int part) {
    int64_t begin = bytes * part / threads;
    int64_t end = bytes * (part + 1) / threads;
    meet(2);
    std::memcpy(to + begin, from + begin, end - begin);
    meet(3);
  };
  std::vector<std::thread> others;
  for (int part = 1; part < threads; ++part)
    others.emplace_back([&, part] {
      meet(1);
      copyPart(part);
    });
  meet(1);
  double seconds = measureSeconds([&] { copyPart(0); });
  for (std::thread &other : others)
    other.join();
  return seconds;
}

} // extern "C"
