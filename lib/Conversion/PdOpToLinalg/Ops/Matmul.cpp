//===- Matmul.cpp - Lowering matrix products ------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Matmul.h"

#include "../Lowering.h"
#include "PdOp/Analysis/Exactness.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

static Value lowerMatmul(MatmulOp op, Lowering &lowering) {
  Dims shape = lowering.getShape(op.getOut());
  SmallVector<AffineExpr> loops = lowering.getLoops(shape.size() + 1);
  AffineExpr inner = loops.pop_back_val();
  AffineExpr column = getRank(op.getY()) > 1 ? loops.pop_back_val() : nullptr;
  AffineExpr row = getRank(op.getX()) > 1 ? loops.pop_back_val() : nullptr;

  DimExpr innerExtent;
  auto access = [&](Value operand, AffineExpr outer, bool innerIsLast) {
    Dims extents = lowering.getShape(operand);
    Lowering::Access result{operand, {inner}};
    if (outer) {
      ArrayRef<DimExpr> batch = ArrayRef(extents).drop_back(2);
      result.indices.clear();
      for (auto [extent, loop] :
           llvm::zip_equal(batch, ArrayRef(loops).take_back(batch.size())))
        result.indices.push_back(extent == 1 ? lowering.getAffineConstantExpr(0)
                                             : loop);
      result.indices.append(
          {innerIsLast ? outer : inner, innerIsLast ? inner : outer});
    }
    innerExtent =
        extents[llvm::find(result.indices, inner) - result.indices.begin()];
    return result;
  };
  // A constant is packed later. Any other matrix is transposed here, so that it
  // is read in the direction that the result is written.
  Value y = op.getY();
  bool innerIsLast = op.getTransposeY();
  if (innerIsLast && row && column && shape.end()[-2] != 1 &&
      !matchPattern(y, m_Constant())) {
    auto order = llvm::to_vector(llvm::seq(getRank(y)));
    std::swap(order.end()[-2], order.end()[-1]);
    y = lowering.transpose(y, order);
    innerIsLast = false;
  }
  std::array inputs{access(op.getX(), row, !op.getTransposeX()),
                    access(y, column, innerIsLast)};

  Type type = op.getType().getElementType();
  Type wide = getComputeType(type);
  Value sums = lowering.reduce(
      shape, wide, getZero(wide), innerExtent, inputs,
      [&](ScalarBuilder &b, ValueRange x) {
        return buildMultiplyAdd(b, type, x[0], x[1], x[2], hasInexactSums(op));
      });
  return lowering.convert(sums, type);
}

void pdop::addMatmulLowerings(LoweringTable &table) {
  table.add<MatmulOp>(lowerMatmul);
}
