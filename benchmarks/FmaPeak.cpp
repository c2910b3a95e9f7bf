//===- FmaPeak.cpp - Measures the CPU's f32 multiply-add rate -------------===//
//
// Prints the FLOP/s that the given number of threads reach when they do nothing
// but multiply and add in registers. machine.py compiles it for the host.
//
//===----------------------------------------------------------------------===//

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

// There are enough independent sums to hide the latency of every FMA unit, and
// few enough to stay in registers.
#if defined(__AVX512F__)
constexpr int kLanes = 16, kSums = 24;
#elif defined(__AVX__)
constexpr int kLanes = 8, kSums = 12;
#elif defined(__aarch64__)
constexpr int kLanes = 4, kSums = 24;
#else
constexpr int kLanes = 4, kSums = 12;
#endif
constexpr int kSteps = 10'000'000;
constexpr int kTrials = 15;

using Vector = float __attribute__((ext_vector_type(kLanes)));

[[clang::min_vector_width(8 * sizeof(Vector))]] static void multiplyAndAdd() {
  // Volatile operands and results keep the optimiser from dropping any work.
  volatile float opaque = 0.5F;
  Vector factor = opaque, addend = opaque;
  Vector sums[kSums];
  for (Vector &sum : sums)
    sum = opaque;

  for (int step = 0; step < kSteps; ++step) {
#pragma clang loop unroll(full)
    for (Vector &sum : sums)
      sum = sum * factor + addend;
  }

  for (const Vector &sum : sums) {
    [[maybe_unused]] volatile Vector result = sum;
  }
}

static double measureFlopsPerSecond(int threadCount) {
  auto start = std::chrono::steady_clock::now();
  std::vector<std::thread> threads(threadCount);
  for (std::thread &thread : threads)
    thread = std::thread(multiplyAndAdd);
  for (std::thread &thread : threads)
    thread.join();
  std::chrono::duration<double> elapsed =
      std::chrono::steady_clock::now() - start;
  return 2.0 * kLanes * kSums * kSteps * threadCount / elapsed.count();
}

int main(int argc, char **argv) {
  int threadCount = argc == 2 ? std::atoi(argv[1]) : 0;
  if (threadCount < 1) {
    std::fputs("usage: fma-peak THREADS\n", stderr);
    return EXIT_FAILURE;
  }
  double peak = 0;
  for (int trial = 0; trial < kTrials; ++trial)
    peak = std::max(peak, measureFlopsPerSecond(threadCount));
  std::printf("%.0f\n", peak);
  return EXIT_SUCCESS;
}
