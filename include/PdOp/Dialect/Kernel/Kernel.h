//===- Kernel.h - The code generator's dialect ------------------*- C++ -*-===//

#ifndef PDOP_DIALECT_KERNEL_KERNEL_H
#define PDOP_DIALECT_KERNEL_KERNEL_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "PdOp/Dialect/Kernel/KernelDialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "PdOp/Dialect/Kernel/KernelAttributes.h.inc"

#define GET_OP_CLASSES
#include "PdOp/Dialect/Kernel/Kernel.h.inc"

namespace mlir::pdop::kernel {

/// A loop inside a kernel, of either kind.
class InnerLoop : public OpState {
public:
  explicit InnerLoop(Operation *op) : OpState(op) {}
  InnerLoop(std::nullptr_t = nullptr) : OpState(nullptr) {}
  InnerLoop(scf::ForOp loop) : OpState(loop) {}
  InnerLoop(ContractOp loop) : OpState(loop) {}

  static bool classof(Operation *op) { return isa<scf::ForOp, ContractOp>(op); }

  Value getBegin() const { return (*this)->getOperand(0); }
  Value getEnd() const { return (*this)->getOperand(1); }
  /// What a loop with one result starts from.
  OpOperand &getStart() const { return (*this)->getOpOperands().back(); }
  Block *getBody() const { return &(*this)->getRegion(0).front(); }
  Value getIndex() const { return getBody()->getArgument(0); }
};

/// The dimension of a kernel's outputs that `index` runs along, if it is an
/// argument of the kernel's body.
std::optional<unsigned> getDimension(Value index);

void registerBufferizableOpInterfaceExternalModels(DialectRegistry &registry);

} // namespace mlir::pdop::kernel

#endif // PDOP_DIALECT_KERNEL_KERNEL_H
