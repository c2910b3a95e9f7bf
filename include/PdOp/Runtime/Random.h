//===- Random.h - The keys of random ops ------------------------*- C++ -*-===//

#ifndef PDOP_RUNTIME_RANDOM_H
#define PDOP_RUNTIME_RANDOM_H

#include <cstdint>

namespace pdrt {

/// Makes the keys that `pdrtDrawKey` gives from now on follow from `seed`.
/// Until then they are unpredictable, and differ between forked processes.
void seedRandomKeys(uint64_t seed);

} // namespace pdrt

#endif // PDOP_RUNTIME_RANDOM_H
