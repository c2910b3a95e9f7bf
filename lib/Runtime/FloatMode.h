//===- FloatMode.h - The floating-point mode of a thread --------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_FLOATMODE_H
#define PDOP_LIB_RUNTIME_FLOATMODE_H

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

namespace pdrt {

/// Sets the calling thread's mode while it lives.
class FloatMode {
public:
  // Kernels count subnormal numbers as zero. Trained weights often hold some,
  // and a multiplication by one can take a hundred times as long.
#ifdef __x86_64__
  static constexpr unsigned kForKernels = _MM_MASK_MASK | _MM_ROUND_NEAREST |
                                          _MM_FLUSH_ZERO_ON |
                                          _MM_DENORMALS_ZERO_ON;
  static unsigned getCurrent() { return _mm_getcsr(); }
  static void setCurrent(unsigned mode) { _mm_setcsr(mode); }
#else
  static constexpr unsigned kFlushToZero = 1 << 24;
  static constexpr unsigned kForKernels = kFlushToZero;
  static unsigned getCurrent() { return __builtin_arm_rsr64("fpcr"); }
  static void setCurrent(unsigned mode) { __builtin_arm_wsr64("fpcr", mode); }
#endif

  explicit FloatMode(unsigned mode) { setCurrent(mode); }
  FloatMode(const FloatMode &) = delete;
  FloatMode &operator=(const FloatMode &) = delete;
  ~FloatMode() { setCurrent(previous); }

private:
  const unsigned previous = getCurrent();
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_FLOATMODE_H
