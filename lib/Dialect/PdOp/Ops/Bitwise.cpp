//===- Bitwise.cpp - Ops on the bits of integers --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Bitwise.h"

using namespace mlir;
using namespace mlir::pdop;

static LogicalResult inferBitwise(ValueRange operands, ShapeContext &context) {
  FailureOr<Type> type = context.getElementType(operands);
  if (failed(type))
    return failure();
  return context.addResult(*type, context.broadcastOperands(operands));
}

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Bitwise.cpp.inc"

void pdop::detail::registerBitwiseOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Bitwise.cpp.inc"
      >();
}
