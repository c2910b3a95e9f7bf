//===- Limits.h - Limits, the environment and defaults ----------*- C++ -*-===//

#ifndef PDOP_LIB_CAPI_RUNNING_LIMITS_H
#define PDOP_LIB_CAPI_RUNNING_LIMITS_H

#include "PdOp-c/pdop.h"

namespace pdrt::capi {

/// A `pdop_limits`, checked and with its defaults filled in.
struct Limits {
  int threads;
  int64_t memory;
  double seconds;
};

Limits resolveLimits(const pdop_limits &limits);

/// Reads a number of bytes, or text such as "1.5G", where K is 1024. A variable
/// that is empty counts as unset.
int64_t readSizeVariable(const char *name, int64_t ifUnset);

} // namespace pdrt::capi

#endif // PDOP_LIB_CAPI_RUNNING_LIMITS_H
