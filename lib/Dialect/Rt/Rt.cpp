//===- Rt.cpp - The runtime dialect ---------------------------------------===//

#include "PdOp/Dialect/Rt/Rt.h"

#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::pdop::rt;

#include "PdOp/Dialect/Rt/RtDialect.cpp.inc"

#define GET_OP_CLASSES
#include "PdOp/Dialect/Rt/Rt.cpp.inc"

void RtDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "PdOp/Dialect/Rt/Rt.cpp.inc"
      >();
}

LogicalResult LaunchOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto kernel = symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
      *this, getKernelAttr());
  SmallVector<Type> expected(2, IndexType::get(getContext()));
  llvm::append_range(expected, getArguments().getTypes());
  // Only a buffer's address is passed.
  auto fits = [](Type formal, Type actual) {
    return formal == actual ||
           (isa<MemRefType>(formal) && isa<MemRefType>(actual));
  };
  if (!kernel || !llvm::equal(kernel.getArgumentTypes(), expected, fits))
    return emitOpError("needs a function ")
           << getKernelAttr() << " that takes " << expected;
  return success();
}

LogicalResult ResizeOp::verify() {
  if (static_cast<int64_t>(getExtents().size()) !=
      cast<ShapedType>(getType()).getRank())
    return emitOpError("needs an extent for each axis");
  return success();
}

LogicalResult WeightOp::verify() {
  std::optional<ArrayRef<int64_t>> strides = getStrides();
  if (strides && static_cast<int64_t>(strides->size()) != getType().getRank())
    return emitOpError("needs a stride for each dimension");
  if (strides && (!getType().getElementType().isIntOrFloat() ||
                  getType().getElementTypeBitWidth() % 8 != 0))
    return emitOpError("can have strides only over whole bytes");
  return success();
}
