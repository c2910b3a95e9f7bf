//===- DecomposeTest.cpp - What the driver says about a wrong rule --------===//

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Unary.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::pdop;

using Rule = SmallVector<Value> (*)(Tensor);

namespace {

template <Rule rule>
struct RuleModel
    : DecompositionOpInterface::ExternalModel<RuleModel<rule>, ExpOp> {
  SmallVector<Value> decompose(Operation *op, Formula &formula) const {
    return rule(formula(op->getOperand(0)));
  }
};

} // namespace

/// The error from decomposing `pd_op.exp` by `rule`.
template <Rule rule>
static std::string getDecompositionError() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<PdOpDialect, func::FuncDialect>();
  ExpOp::attachInterface<RuleModel<rule>>(context);
  std::string error;
  ScopedDiagnosticHandler handler(
      &context, [&](Diagnostic &diagnostic) { error = diagnostic.str(); });
  constexpr StringLiteral kSource = R"(
      func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
        %0 = pd_op.exp %x : (tensor<2xf32>) -> tensor<2xf32>
        return %0 : tensor<2xf32>
      })";
  auto module = parseSourceString<ModuleOp>(kSource, &context);
  PassManager pm(&context);
  pm.addNestedPass<func::FuncOp>(createDecompose());
  EXPECT_TRUE(failed(pm.run(*module)));
  return error;
}

static SmallVector<Value> giveTwoResults(Tensor x) { return {x, x}; }
static SmallVector<Value> giveAScalar(Tensor x) { return {x.scalar(1)}; }
static SmallVector<Value> giveDoubles(Tensor x) {
  return {x.to(x.getFormula().getBuilder().getF64Type())};
}

TEST(Decompose, ChecksTheCount) {
  EXPECT_EQ(getDecompositionError<giveTwoResults>(),
            "'pd_op.exp' op has 1 results, but its decomposition gives 2");
}

TEST(Decompose, ChecksTheShape) {
  EXPECT_EQ(getDecompositionError<giveAScalar>(),
            "'pd_op.exp' op result 0 has the type 'tensor<2xf32>', but its "
            "decomposition gives 'tensor<f32>'");
}

TEST(Decompose, ChecksTheElementType) {
  EXPECT_EQ(getDecompositionError<giveDoubles>(),
            "'pd_op.exp' op result 0 has the type 'tensor<2xf32>', but its "
            "decomposition gives 'tensor<2xf64>'");
}
