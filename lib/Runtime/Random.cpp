//===- Random.cpp - The keys of random ops --------------------------------===//

#include "PdOp/Runtime/Random.h"

#include "PdOp/Runtime/Abi.h"

#include <atomic>
#include <random>

static std::atomic<bool> isSeeded;
static std::atomic<uint64_t> nextKey;

void pdrt::seedRandomKeys(uint64_t seed) {
  // Neighbouring seeds must not give the same keys, one draw apart.
  nextKey = std::mt19937_64(seed)();
  isSeeded = true;
}

uint64_t pdrtDrawKey() {
  if (isSeeded)
    return nextKey++;
  std::random_device device;
  return std::uniform_int_distribution<uint64_t>()(device);
}
