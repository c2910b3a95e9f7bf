//===- ShapeRuleTest.cpp - What every op must provide ---------------------===//

#include "PdOp/Dialect/PdOp/Interfaces.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::pdop;

TEST(PdOpDialect, EveryOpHasAShapeRuleAndOneWayDown) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  Dialect *dialect = context.getOrLoadDialect<PdOpDialect>();
  int checked = 0;
  for (RegisteredOperationName op : context.getRegisteredOperations()) {
    if (&op.getDialect() != dialect || op.hasTrait<OpTrait::ZeroResults>())
      continue;
    SCOPED_TRACE(op.getStringRef().str());
    EXPECT_TRUE(op.hasInterface<SymbolicShapeOpInterface>());
    bool onlyHoldsOps = !op.hasTrait<OpTrait::ZeroRegions>();
    if (!onlyHoldsOps)
      EXPECT_NE(op.hasTrait<Primitive>(),
                op.hasInterface<DecompositionOpInterface>());
    ++checked;
  }
  EXPECT_GT(checked, 0);
}
