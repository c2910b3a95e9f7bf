//===- Matmul.cpp - Matrix products to oneDNN -----------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Matmul.h"

#include "../Primitives.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

/// Only a constant is packed ahead of time. Generated code reads any other
/// matrix where it lies, which is cheap only if one side is short, as in
/// attention.
static bool needsPacking(Value matrix, ShapeTable &shapes) {
  constexpr int64_t kShortSide = 128;
  Dims shape = shapes.getShape(matrix);
  return !matchPattern(matrix, m_Constant()) && shape.size() >= 2 &&
         std::min(shape.end()[-2].getRange().max, shape.back().getRange().max) >
             kShortSide;
}

static bool isMatmulTaken(MatmulOp op, ShapeTable &shapes, bool isSelective) {
  constexpr int64_t kMaxOneDNNRank = 12;
  return op.getType().getElementType().isF32() &&
         std::max(getRank(op.getX()), getRank(op.getY())) <= kMaxOneDNNRank &&
         (!isSelective || needsPacking(op.getY(), shapes));
}

static void replaceMatmul(MatmulOp op, RewriterBase &rewriter,
                          LoweredShapes &shapes) {
  int64_t lhsRank = getRank(op.getX());
  int64_t rhsRank = getRank(op.getY());
  int64_t rank = std::max<int64_t>({lhsRank, rhsRank, 2});
  auto padTo = [](int64_t wanted, int64_t actual) {
    return AxisMap::getIdentity(wanted).dropLeadingSources(wanted - actual);
  };
  AxisMap toLhs = padTo(rank, lhsRank);
  AxisMap toRhs = padTo(rhsRank > 2 ? rank : 2, rhsRank);
  // Either vector is now a row, and the destination has an axis for it.
  AxisMap toDestination = AxisMap::getIdentity(op.getType().getRank());
  if (rhsRank == 1)
    toDestination.sources.push_back(AxisMap::kUnit);
  if (lhsRank == 1)
    toDestination.sources.insert(toDestination.sources.end() - 1,
                                 AxisMap::kUnit);

  PrimitiveBuilder primitive(op, toDestination, rewriter, shapes);
  Value lhs = primitive.buildInput(op.getX(), toLhs);
  Value rhs = primitive.buildInput(op.getY(), toRhs);
  Value bias = primitive.buildBias();
  SmallVector<Value> operands = primitive.buildPostOpOperands();
  primitive.finish<onednn::MatmulOp>(
      lhs, rhs, bias, operands, primitive.buildDestination(),
      lhsRank > 1 && op.getTransposeX(), rhsRank == 1 || op.getTransposeY(),
      primitive.getPostOps(), isStoredConstant(rhs));
}

void pdop::populateMatmulToOneDNNPatterns(OneDNNConversion &conversion,
                                          RewritePatternSet &patterns,
                                          ConversionTarget &target) {
  addPrimitive(conversion, patterns, target, isMatmulTaken, replaceMatmul);
}
