//===- Isolated.cpp - Lowering at least rank ------------------------------===//

#include "Isolated.h"

#include "PdOp/Dims/LeastRank.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;
using namespace mlir::pdop;

/// Whether only the function's boundary and library calls surround `op`.
static bool isIsolated(Operation *op) {
  auto isInMemory = [](Value operand) {
    Operation *source = operand.getDefiningOp();
    return !source || source->hasTrait<OpTrait::ConstantLike>() ||
           isa<DestinationStyleOpInterface>(source);
  };
  return llvm::all_of(op->getOperands(), isInMemory) &&
         llvm::all_of(
             op->getUsers(),
             llvm::IsaPred<func::ReturnOp, DestinationStyleOpInterface>);
}

Value pdop::lowerBroadcast(Operation *op, Lowering &lowering,
                           Lowering::Body body) {
  Dims shape = lowering.getShape(op->getResult(0));
  Type type = getElementTypeOrSelf(op->getResult(0));
  SmallVector<Value> operands = op->getOperands();
  if (operands.size() == 1 || !isIsolated(op))
    return lowering.map(shape, type, operands, body);

  SmallVector<Dims> shapes;
  for (Value operand : operands)
    shapes.push_back(lowering.getShape(operand));
  SimplifiedBroadcast least = simplifyBroadcast(shapes, shape);
  if (least.result.size() < shape.size())
    for (auto [operand, merged] : llvm::zip_equal(operands, least.operands))
      if (getRank(operand) > 0)
        operand = lowering.reshape(operand, merged);
  return lowering.reshape(lowering.map(least.result, type, operands, body),
                          shape);
}

Value pdop::lowerPermutation(Operation *op, Lowering &lowering,
                             ArrayRef<int64_t> permutation) {
  Value x = op->getOperand(0);
  SimplifiedTranspose least =
      simplifyTranspose(lowering.getShape(x), permutation);
  if (!least.movesData() || !isIsolated(op))
    return lowering.transpose(x, permutation);
  Value moved =
      lowering.transpose(lowering.reshape(x, least.operand), least.permutation);
  return lowering.reshape(moved, lowering.getShape(op->getResult(0)));
}
