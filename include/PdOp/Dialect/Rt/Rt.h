//===- Rt.h - The runtime dialect -------------------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_RT_RT_H
#define PDOP_DIALECT_RT_RT_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "PdOp/Dialect/Rt/RtDialect.h.inc"

#define GET_OP_CLASSES
#include "PdOp/Dialect/Rt/Rt.h.inc"

namespace mlir::pdop::rt {

/// The attribute of a lowered module that lists its weights, in the order of
/// `pdrtWeights`. Each is an `ElementsAttr`, or a list of one with the shape
/// and the strides of its `rt.weight`. A boolean takes one byte in memory.
constexpr llvm::StringLiteral kWeightsAttrName = "rt.weights";

void registerBufferizableOpInterfaceExternalModels(DialectRegistry &registry);

} // namespace mlir::pdop::rt

#endif // PDOP_DIALECT_RT_RT_H
