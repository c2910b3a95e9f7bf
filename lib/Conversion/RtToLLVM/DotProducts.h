//===- DotProducts.h - Instructions for kernel.dot --------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_RTTOLLVM_DOTPRODUCTS_H
#define PDOP_LIB_CONVERSION_RTTOLLVM_DOTPRODUCTS_H

#include "PdOp/Target/TargetCpu.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::pdop {

/// Lowers `kernel.dot` to the instructions of `cpu`, or else to plain
/// arithmetic. `cpu` must outlive the patterns.
void populateDotProductPatterns(const TargetCpu &cpu,
                                RewritePatternSet &patterns);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_RTTOLLVM_DOTPRODUCTS_H
