//===- Arena.h - Placing buffers in one block -------------------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_ARENA_H
#define PDOP_LIB_RUNTIME_ARENA_H

#include <cstdint>
#include <vector>

namespace pdrt {

struct ArenaPlan {
  std::vector<int64_t> offsets;
  int64_t bytes = 0;
};

/// Places the largest buffer first, each at the lowest aligned offset that is
/// free throughout its lifetime. The arguments are those of `pdrtPlanArena`.
ArenaPlan planArena(int64_t count, const int64_t *lifetimes,
                    const int64_t *bytes);

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_ARENA_H
