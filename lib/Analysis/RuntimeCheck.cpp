//===- RuntimeCheck.cpp - Checks that a running model makes ---------------===//

#include "PdOp/Analysis/RuntimeCheck.h"

#include "PdOp/Dialect/PdOp/Dialect.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

void pdop::buildRuntimeCheck(OpBuilder &builder, Location loc, Value holds,
                             StringRef message) {
  StringRef layer = getLayerName(loc);
  builder.create<cf::AssertOp>(loc, holds,
                               layer.empty()
                                   ? message.str()
                                   : ("layer " + layer + ": " + message).str());
}
