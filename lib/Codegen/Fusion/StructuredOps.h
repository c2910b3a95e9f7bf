//===- StructuredOps.h - linalg ops to kernels ------------------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_FUSION_STRUCTUREDOPS_H
#define PDOP_LIB_CODEGEN_FUSION_STRUCTUREDOPS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::pdop {

/// Replaces `op` with a kernel. This is the one place that recognises a sum of
/// products, which is a `kernel.contract` from here on.
LogicalResult formFromLinalg(RewriterBase &rewriter, linalg::LinalgOp op);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_FUSION_STRUCTUREDOPS_H
