//===- OneDNN.h - The oneDNN dialect ----------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_ONEDNN_ONEDNN_H
#define PDOP_DIALECT_ONEDNN_ONEDNN_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "PdOp/Dialect/OneDNN/OneDNNDialect.h.inc"
#include "PdOp/Dialect/OneDNN/OneDNNEnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "PdOp/Dialect/OneDNN/OneDNNAttributes.h.inc"

#define GET_OP_CLASSES
#include "PdOp/Dialect/OneDNN/OneDNNOps.h.inc"

namespace mlir::pdop::onednn {

/// The longest chain of post-ops that oneDNN accepts.
constexpr size_t kMaxPostOps = 32;
/// A broadcast of higher rank would run reference code.
constexpr size_t kMaxBinaryRank = 3;

} // namespace mlir::pdop::onednn

#endif // PDOP_DIALECT_ONEDNN_ONEDNN_H
