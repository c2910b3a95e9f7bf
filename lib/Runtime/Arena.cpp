//===- Arena.cpp - Placing buffers in one block ---------------------------===//

#include "Arena.h"

#include "Memory.h"

#include <algorithm>
#include <numeric>

using namespace pdrt;

namespace {

struct Placement {
  int64_t begin, end;
  int64_t firstStep, lastStep;
};

} // namespace

ArenaPlan pdrt::planArena(int64_t count, const int64_t *lifetimes,
                          const int64_t *bytes) {
  std::vector<int64_t> largestFirst(count);
  std::iota(largestFirst.begin(), largestFirst.end(), 0);
  std::stable_sort(largestFirst.begin(), largestFirst.end(),
                   [&](int64_t a, int64_t b) { return bytes[a] > bytes[b]; });

  ArenaPlan plan{std::vector<int64_t>(count)};
  std::vector<Placement> byOffset;
  for (int64_t buffer : largestFirst) {
    int64_t size = roundUpSize(bytes[buffer], kAlignment);
    int64_t firstStep = lifetimes[2 * buffer];
    int64_t lastStep = lifetimes[2 * buffer + 1];

    int64_t offset = 0;
    auto next = byOffset.begin();
    for (; next != byOffset.end() && next->begin - offset < size; ++next)
      if (next->firstStep <= lastStep && firstStep <= next->lastStep)
        offset = std::max(offset, next->end);

    Placement placement{offset, addSizes(offset, size), firstStep, lastStep};
    auto position = std::partition_point(
        byOffset.begin(), next,
        [&](const Placement &other) { return other.begin <= offset; });
    byOffset.insert(position, placement);
    plan.offsets[buffer] = offset;
    plan.bytes = std::max(plan.bytes, placement.end);
  }
  return plan;
}
