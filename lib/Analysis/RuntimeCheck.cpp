//===- RuntimeCheck.cpp - Checks that a running model makes ---------------===//

#include "PdOp/Analysis/RuntimeCheck.h"

#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Dialect/PdOp/Printable.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

void pdop::buildRuntimeCheck(OpBuilder &builder, Location loc, Value holds,
                             StringRef message) {
  std::string text;
  if (StringRef layer = getLayerName(loc); !layer.empty())
    text = ("layer " + layer + ": ").str();
  // Whoever runs a model knows its ops by Paddle's names.
  if (message.consume_front("'pd_op."))
    text += "'";
  builder.create<cf::AssertOp>(loc, holds, makePrintable(text + message.str()));
}

void pdop::assertRequirement(OpBuilder &builder, const Requirement &requirement,
                             Value holds) {
  buildRuntimeCheck(builder, requirement.loc, holds, requirement.message);
}
