//===- KernelGroup.h - Kernels that can run band by band --------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_BANDS_KERNELGROUP_H
#define PDOP_LIB_CODEGEN_BANDS_KERNELGROUP_H

#include "PdOp/Target/TargetCpu.h"
#include "RowReach.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::pdop {

/// A kernel, and some of those that feed it. All can run where the last does.
struct KernelGroup {
  /// One that the group writes.
  struct Buffer {
    SmallVector<kernel::ComputeOp> writers;
    llvm::MapVector<Operation *, RowReach> readers;
    /// Its rows for each row of the last kernel.
    double scale = 1;
    /// What a first band needs of it beyond its share, in rows of the last
    /// kernel.
    double halo = 0;
  };

  /// The group that ends with `last`, which may be only that kernel or empty.
  static KernelGroup find(kernel::ComputeOp last, IndexValues &values,
                          const TargetCpu &target);

  /// Whether nothing but the group uses `buffer`.
  bool isPrivate(Value buffer) const;
  int64_t getWeightBytes() const;

  /// Last first.
  SmallVector<kernel::ComputeOp> kernels;
  /// Each comes before those that its writers read.
  llvm::MapVector<Value, Buffer> buffers;
};

/// The elements that `buffer` gains for each row of the last kernel, if its
/// dynamic extents are typical.
double estimateRowSize(Value buffer, const KernelGroup::Buffer &description);

/// The allocation that `view` has every image and row of, or null.
memref::AllocOp getWholeAllocation(Value view);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_BANDS_KERNELGROUP_H
