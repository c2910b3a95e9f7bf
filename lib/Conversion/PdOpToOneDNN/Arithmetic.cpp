//===- Arithmetic.cpp - oneDNN's binary primitive -------------------------===//
//
// oneDNN's vector code broadcasts only its right operand, and only in up to
// three dimensions. An operand that would need more is expanded first.
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"

#include "PdOp/Analysis/LeastRank.h"
#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

using onednn::BinaryAlgorithm;

void pdop::replaceArithmetic(Operation *op, BinaryAlgorithm algorithm,
                             LoweredShapes &shapes) {
  ShapeTable &table = shapes.table;
  Value lhs = op->getOperand(0);
  Value rhs = op->getOperand(1);
  Value original = op->getResult(0);
  Dims shape = table.getShape(original);
  auto simplify = [&](Value operand) {
    return simplifyBroadcast(table.getShape(operand), shape);
  };
  auto isFull = [&](Value operand) {
    SimplifiedBroadcast least = simplify(operand);
    return least.operands.front() == least.result;
  };
  auto isFastOnRight = [&](Value operand) {
    return simplify(operand).result.size() <= onednn::kMaxBinaryRank;
  };
  auto countExpansions = [&](Value left, Value right) {
    return int{!isFull(left)} + int{!isFastOnRight(right)};
  };
  bool commutes =
      algorithm == BinaryAlgorithm::Add || algorithm == BinaryAlgorithm::Mul;
  if (commutes && countExpansions(rhs, lhs) < countExpansions(lhs, rhs))
    std::swap(lhs, rhs);

  Location loc = op->getLoc();
  OpBuilder builder(op);
  Formula formula(builder, loc);
  Value destination =
      shapes.buildEmpty(builder, loc, shape, builder.getF32Type());
  // Not every CPU has instructions for half precision.
  auto buildOperand = [&](Value operand, bool isUsable) -> Value {
    Tensor wide = formula(operand).widened();
    if (isUsable)
      return wide;
    return expand(wide, concat(formula(destination).extents(), 0));
  };
  auto buildSizes = [&](const Dims &extents) {
    return SmallVector<Value>(
        llvm::map_range(extents, [&](const DimExpr &size) {
          return shapes.sizes.getValue(loc, size);
        }));
  };
  SimplifiedBroadcast least = simplify(isFastOnRight(rhs) ? rhs : original);
  Value left = buildOperand(lhs, isFull(lhs));
  Value right = buildOperand(rhs, isFastOnRight(rhs));
  Value primitive =
      builder
          .create<onednn::BinaryOp>(loc, left, right, buildSizes(least.result),
                                    buildSizes(least.operands.front()),
                                    destination, algorithm,
                                    builder.getStringAttr(describeInLayer(
                                        op->getName().stripDialect(), loc)))
          .getResult();

  Type type = getElementTypeOrSelf(original);
  Value result = formula(primitive).to(type);
  result =
      builder.createOrFold<tensor::CastOp>(loc, original.getType(), result);
  table.bind(result, {type, shape, std::nullopt});
  original.replaceAllUsesWith(result);
}
