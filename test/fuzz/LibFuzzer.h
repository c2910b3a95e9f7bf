//===- LibFuzzer.h - What libFuzzer calls and provides ----------*- C++ -*-===//

#ifndef PDOP_TEST_FUZZ_LIBFUZZER_H
#define PDOP_TEST_FUZZ_LIBFUZZER_H

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize,
                               unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                 const uint8_t *donor, size_t donorSize,
                                 uint8_t *out, size_t maxSize, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);
}
// NOLINTEND(readability-identifier-naming)

#endif // PDOP_TEST_FUZZ_LIBFUZZER_H
