//===- KernelCost.h - What a profile says that a kernel does ----*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_SUPPORT_KERNELCOST_H
#define PDOP_LIB_CODEGEN_SUPPORT_KERNELCOST_H

#include "KernelModel.h"

namespace mlir::pdop {

/// Puts an `rt.count` of the kernel's arithmetic and memory before the kernel.
void emitKernelCost(const KernelModel &model);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_SUPPORT_KERNELCOST_H
