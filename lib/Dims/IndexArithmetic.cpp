//===- IndexArithmetic.cpp - Index ops as expressions ---------------------===//

#include "PdOp/Dims/IndexArithmetic.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::pdop;

static DimExpr evaluateAffine(AffineExpr expr, ArrayRef<DimExpr> operands,
                              unsigned numDims) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[numDims + symbol.getPosition()];

  auto binary = cast<AffineBinaryOpExpr>(expr);
  DimExpr lhs = evaluateAffine(binary.getLHS(), operands, numDims);
  DimExpr rhs = evaluateAffine(binary.getRHS(), operands, numDims);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return lhs + rhs;
  case AffineExprKind::Mul:
    return lhs * rhs;
  case AffineExprKind::FloorDiv:
    return floorDiv(lhs, rhs);
  case AffineExprKind::CeilDiv:
    return ceilDiv(lhs, rhs);
  default:
    return mod(lhs, rhs);
  }
}

std::optional<DimExpr>
pdop::evaluateIndexOp(Operation *op, function_ref<DimExpr(Value)> getOperand) {
  if (!isa<affine::AffineApplyOp, arith::AddIOp, arith::ConstantOp,
           arith::FloorDivSIOp, arith::MaxSIOp, arith::MinSIOp, arith::MulIOp,
           arith::SubIOp>(op) ||
      !op->getResult(0).getType().isIndex())
    return std::nullopt;
  if (isa<arith::ConstantOp>(op))
    return getConstantIntValue(op->getResult(0));

  Dims x = llvm::map_to_vector<4>(op->getOperands(), getOperand);
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return evaluateAffine(apply.getMap().getResult(0), x,
                          apply.getMap().getNumDims());
  if (isa<arith::AddIOp>(op))
    return x[0] + x[1];
  if (isa<arith::SubIOp>(op))
    return x[0] - x[1];
  if (isa<arith::MulIOp>(op))
    return x[0] * x[1];
  if (isa<arith::MinSIOp>(op))
    return min(x[0], x[1]);
  if (isa<arith::MaxSIOp>(op))
    return max(x[0], x[1]);
  if (x[1].getRange().min < 1)
    return std::nullopt;
  return floorDiv(x[0], x[1]);
}
