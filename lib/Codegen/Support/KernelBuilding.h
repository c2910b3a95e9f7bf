//===- KernelBuilding.h - Building the bodies of kernels --------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_SUPPORT_KERNELBUILDING_H
#define PDOP_LIB_CODEGEN_SUPPORT_KERNELBUILDING_H

#include "PdOp/Dialect/Kernel/Kernel.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::pdop {

/// Gets the indices of an element, and returns its value for each destination.
using KernelBody = function_ref<SmallVector<Value>(OpBuilder &, ValueRange)>;

/// `label` names the kernel in profiles.
kernel::ComputeOp buildKernel(OpBuilder &builder, Location loc,
                              ValueRange destinations, StringRef label,
                              KernelBody body);

/// What profiles call the kernel that `op` becomes.
std::string getKernelLabel(Operation *op);

/// Gets the indices of a term, and returns its two factors.
using Factors = function_ref<std::array<Value, 2>(OpBuilder &, ValueRange)>;

/// Adds to `start` the products at all indices below `extents`. The last extent
/// that is not 1 becomes a `kernel.contract`, inside loops over the others.
Value buildContraction(OpBuilder &builder, Location loc,
                       ArrayRef<OpFoldResult> extents, Value start,
                       bool isInexact, Factors factors);

/// Moves the index arithmetic that is the same for each term before `sum`.
/// Reads stay where they are, since the sum may have no terms.
void hoistIndexArithmetic(kernel::ContractOp sum);

/// Reads `tensor`, or gives `padding` if an index along one of the `padded`
/// axes is not below its entry in `sizes`. It needs no branch, as it then reads
/// a safe element and discards it.
Value buildPaddedRead(OpBuilder &builder, Location loc, Value tensor,
                      ValueRange indices, ValueRange sizes,
                      const llvm::SmallBitVector &padded, Value padding);

/// Whether `buildPaddedRead` made `index`, so that any safe index may take the
/// place of its false value.
bool isPaddedIndex(arith::SelectOp index);

/// Gives what `compute` builds if `condition` holds, and otherwise `usual`.
/// Schedules and costs assume that it seldom holds.
Value buildRareCase(OpBuilder &builder, Location loc, Value condition,
                    Value usual, function_ref<Value(OpBuilder &)> compute);

/// Whether `op` is, or is part of, what `buildRareCase` made.
bool isRare(Operation *op);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_SUPPORT_KERNELBUILDING_H
