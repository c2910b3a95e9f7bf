//===- Transposes.cpp - Keeping transposes few ----------------------------===//

#include "Transposes.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Transforms/DeadOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

/// Returns whether the uses of `op` were replaced. It may also change in place.
static bool foldAway(Operation *op) {
  SmallVector<Value> results;
  if (failed(OpBuilder(op).tryFold(op, results)) || results.empty())
    return false;
  op->replaceAllUsesWith(results);
  return true;
}

static void readShapeBeforeTranspose(Shape64Op query) {
  auto producer = query.getInput().getDefiningOp<TransposeOp>();
  if (!producer || producer.getType().getRank() == 0)
    return;
  OpBuilder builder(query);
  Formula formula(builder, query.getLoc());
  std::vector<Tensor> extents;
  for (int64_t axis : producer.getPermutation())
    extents.push_back(formula(producer.getX()).extent(axis));
  Value shape = concat(extents, 0);
  query.getOut().replaceAllUsesWith(
      formula.create<tensor::CastOp>(query.getType(), shape));
}

void pdop::simplifyTransposes(Block &block) {
  DenseMap<std::tuple<Value, Attribute, Type>, Value> known;
  for (Operation &op : block) {
    if (auto transpose = dyn_cast<TransposeOp>(op)) {
      if (foldAway(transpose))
        continue;
      Value result = transpose.getOut();
      auto [first, isNew] = known.try_emplace(
          {transpose.getX(), transpose.getPermAttr(), result.getType()},
          result);
      if (!isNew)
        result.replaceAllUsesWith(first->second);
    } else if (auto query = dyn_cast<Shape64Op>(op)) {
      readShapeBeforeTranspose(query);
    } else if (isa<SymbolicShapeOpInterface>(op) &&
               llvm::all_of(op.getOperands(), [](Value operand) {
                 return matchPattern(operand, m_Constant());
               })) {
      foldAway(&op);
    }
  }
  eraseDeadOps(block.getParentOp());
}
