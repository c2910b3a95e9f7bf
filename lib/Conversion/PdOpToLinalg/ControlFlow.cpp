//===- ControlFlow.cpp - Branches and loops to scf ------------------------===//

#include "ControlFlow.h"

#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

using namespace mlir;
using namespace mlir::pdop;

static Value readCondition(ImplicitLocOpBuilder &b, Value tensor) {
  SmallVector<Value> zeros(getRank(tensor),
                           b.create<arith::ConstantIndexOp>(0));
  return b.create<tensor::ExtractOp>(tensor, zeros);
}

static SmallVector<Value> castToResultTypes(ImplicitLocOpBuilder &b,
                                            ValueRange values, Operation *op) {
  SmallVector<Value> casts;
  for (auto [value, type] : llvm::zip_equal(values, op->getResultTypes()))
    casts.push_back(value.getType() == type
                        ? value
                        : b.create<tensor::CastOp>(type, value));
  return casts;
}

static void lowerIf(IfOp op) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
  auto branch =
      b.create<scf::IfOp>(op.getResultTypes(), readCondition(b, op.getCond()),
                          /*addThenBlock=*/false, /*addElseBlock=*/false);
  for (unsigned i : {0, 1}) {
    Operation *yield = op.getBody(i)->getTerminator();
    b.setInsertionPoint(yield);
    b.create<scf::YieldOp>(castToResultTypes(b, yield->getOperands(), op));
    yield->erase();
    branch->getRegion(i).takeBody(op->getRegion(i));
  }
  op.replaceAllUsesWith(branch);
  op.erase();
}

/// The condition is carried last: bufferization updates a value in place only
/// if it has the same position in both regions.
static void lowerWhile(WhileOp op) {
  Operation *yield = op.getBody()->getTerminator();
  ImplicitLocOpBuilder b(op.getLoc(), yield);
  SmallVector<Value> next = castToResultTypes(b, op.getNextValues(), op);
  next.push_back(readCondition(b, op.getNextCond()));
  b.create<scf::YieldOp>(next);
  yield->erase();

  b.setInsertionPoint(op);
  SmallVector<Value> inits = castToResultTypes(b, op.getInits(), op);
  inits.push_back(readCondition(b, op.getCond()));
  auto loop = b.create<scf::WhileOp>(op.getResultTypes(), inits);
  loop.getAfter().takeBody(op.getRegion());
  Block *test =
      b.createBlock(&loop.getBefore(), {}, ValueRange(inits).getTypes(),
                    SmallVector<Location>(inits.size(), op.getLoc()));
  b.create<scf::ConditionOp>(test->getArguments().back(),
                             test->getArguments().drop_back());
  op.replaceAllUsesWith(loop);
  op.erase();
}

void pdop::lowerControlFlow(func::FuncOp function) {
  function.walk([](Operation *op) {
    if (auto branch = dyn_cast<IfOp>(op))
      lowerIf(branch);
    else if (auto loop = dyn_cast<WhileOp>(op))
      lowerWhile(loop);
  });
}
