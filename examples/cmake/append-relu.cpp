//===- append-relu.cpp - Using the installed dialect from C++ -------------===//

#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Dialect/PdOp/Ops/Activation.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

int main() {
  MLIRContext context;
  context.loadDialect<pdop::PdOpDialect>();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      "%0 = pd_op.constant dense<[-1.0, 2.0]> : tensor<2xf32>", &context);
  if (!module)
    return 1;

  // The op's shape rule infers its result type.
  Value constant = module->getBody()->front().getResult(0);
  OpBuilder::atBlockEnd(module->getBody())
      .create<pdop::ReluOp>(constant.getLoc(), constant);
  if (failed(verify(*module)))
    return 1;
  module->print(llvm::outs());
}
