//===- Launch.h - Running generated kernels on threads ----------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_LAUNCH_H
#define PDOP_LIB_RUNTIME_LAUNCH_H

#include "PdOp/Runtime/Abi.h"

namespace pdrt {

/// See `pdrtLaunch`. Uses up to `threads` threads, and leaves tasks out once
/// the call is over.
void runTasks(Call &call, Kernel kernel, const int64_t *operands, int64_t tasks,
              int64_t work, int threads);

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_LAUNCH_H
