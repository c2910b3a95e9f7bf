//===- FloatMode.h - The floating-point mode of a thread --------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_FLOATMODE_H
#define PDOP_LIB_RUNTIME_FLOATMODE_H

#include <pmmintrin.h>

namespace pdrt {

/// Sets the calling thread's mode while it lives.
class FloatMode {
public:
  /// Trained weights often hold subnormal numbers, and a multiplication by one
  /// can take a hundred times as long.
  static constexpr unsigned kForKernels = _MM_MASK_MASK | _MM_ROUND_NEAREST |
                                          _MM_FLUSH_ZERO_ON |
                                          _MM_DENORMALS_ZERO_ON;

  static unsigned getCurrent() { return _mm_getcsr(); }

  explicit FloatMode(unsigned mode) { _mm_setcsr(mode); }
  FloatMode(const FloatMode &) = delete;
  FloatMode &operator=(const FloatMode &) = delete;
  ~FloatMode() { _mm_setcsr(previous); }

private:
  const unsigned previous = getCurrent();
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_FLOATMODE_H
