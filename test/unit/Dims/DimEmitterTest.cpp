//===- DimEmitterTest.cpp - Emitted arithmetic against its expression -----===//

#include "RandomDims.h"

#include "PdOp/Dims/DimEmitter.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::pdop;

/// Runs a block of constant arithmetic with upstream's folders.
static APInt foldUpTo(Value wanted) {
  DenseMap<Value, Attribute> constants;
  for (Operation &op : *wanted.getParentBlock()) {
    SmallVector<Attribute> operands;
    for (Value operand : op.getOperands())
      operands.push_back(constants.lookup(operand));
    // A folder may first change the op in place, and give no result.
    SmallVector<OpFoldResult> results;
    while (results.empty() && succeeded(op.fold(operands, results)))
      for (auto [constant, operand] :
           llvm::zip_equal(operands, op.getOperands()))
        constant = constants.lookup(operand);
    auto value = dyn_cast<Value>(results.front());
    Attribute result =
        value ? constants.lookup(value) : cast<Attribute>(results.front());
    constants[op.getResult(0)] = result;
  }
  return cast<IntegerAttr>(constants.lookup(wanted)).getValue();
}

TEST(DimEmitter, ComputesExpressionsAndConstraints) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<affine::AffineDialect, arith::ArithDialect>();
  Location loc = UnknownLoc::get(&context);
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    RandomDims random(seed);
    DimEmitter emitter(
        seed % 2 ? DimEmitter::Style::Affine : DimEmitter::Style::Arith,
        [&](OpBuilder &builder, Location, unsigned symbol) -> Value {
          return builder.create<arith::ConstantIndexOp>(
              loc, random.getValue(symbol));
        });
    Block block;
    OpBuilder builder(&context);
    builder.setInsertionPointToEnd(&block);

    auto [expr, value] = random.drawDim(4);
    ASSERT_EQ(foldUpTo(emitter.emit(builder, loc, expr)).getSExtValue(), value)
        << expr << random.str();
    auto [constraint, holds] = random.drawConstraint(2);
    ASSERT_EQ(foldUpTo(emitter.emit(builder, loc, constraint)).getBoolValue(),
              holds)
        << constraint << random.str();
  }
}
