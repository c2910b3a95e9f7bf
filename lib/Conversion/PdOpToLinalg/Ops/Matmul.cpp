//===- Matmul.cpp - Lowering matrix products ------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Matmul.h"

#include "Contraction.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// A vector, a matrix or a batch of matrices.
struct Factor {
  Value tensor;
  bool isTransposed;
};

} // namespace

static void applyTransposition(Lowering &lowering, Factor &factor) {
  if (!std::exchange(factor.isTransposed, false))
    return;
  auto order = llvm::to_vector(llvm::seq(getRank(factor.tensor)));
  std::swap(order.end()[-2], order.end()[-1]);
  factor.tensor = lowering.transpose(factor.tensor, order);
}

static Dims getBatch(ArrayRef<DimExpr> shape) {
  return Dims(shape.drop_back(std::min<size_t>(shape.size(), 2)));
}

/// Null unless the op is one product, or one for each item of a common batch.
static Value buildNamedProduct(MatmulOp op, Lowering &lowering, Value x,
                               Value y) {
  Dims left = lowering.getShape(x);
  Dims right = lowering.getShape(y);
  DimExpr depth = left.back();
  DimExpr rows = left.size() > 1 ? left.end()[-2] : 1;
  DimExpr columns = right.size() > 1 ? right.back() : 1;
  DimExpr items = product(getBatch(left));
  bool isBatch = right.size() > 2 && getBatch(left) == getBatch(right);
  if (!isBatch && product(getBatch(right)) != 1)
    return nullptr;

  auto withBatch = [&](const DimExpr &height, const DimExpr &width) {
    return isBatch ? Dims{items, height, width} : Dims{height, width};
  };
  if (!isBatch)
    rows *= items;
  Dims shape = withBatch(rows, columns);
  if (lowering.isForKernels() &&
      (left.size() != shape.size() || right.size() != shape.size()))
    return nullptr;
  x = lowering.reshape(x, withBatch(rows, depth));
  y = lowering.reshape(y, withBatch(depth, columns));
  Contraction sums(op, lowering);
  return lowering.reshape(
      isBatch ? sums.buildNamed<linalg::BatchMatmulOp>(shape, x, y)
              : sums.buildNamed<linalg::MatmulOp>(shape, x, y),
      lowering.getShape(op.getOut()));
}

static Value buildGenericProduct(MatmulOp op, Lowering &lowering,
                                 const Factor &x, const Factor &y) {
  SmallVector<AffineExpr> loops = lowering.getLoops(getRank(op.getOut()) + 1);
  AffineExpr inner = loops.pop_back_val();
  AffineExpr column = getRank(y.tensor) > 1 ? loops.pop_back_val() : nullptr;
  AffineExpr row = getRank(x.tensor) > 1 ? loops.pop_back_val() : nullptr;

  DimExpr depth;
  auto access = [&](Value operand, AffineExpr outer, bool innerIsLast) {
    Dims extents = lowering.getShape(operand);
    Lowering::Access result{operand, {inner}};
    if (outer) {
      Dims batch = getBatch(extents);
      result.indices.clear();
      for (auto [extent, loop] :
           llvm::zip_equal(batch, ArrayRef(loops).take_back(batch.size())))
        result.indices.push_back(extent == 1 ? lowering.getAffineConstantExpr(0)
                                             : loop);
      result.indices.append(
          {innerIsLast ? outer : inner, innerIsLast ? inner : outer});
    }
    depth = extents[llvm::find(result.indices, inner) - result.indices.begin()];
    return result;
  };
  Lowering::Access left = access(x.tensor, row, !x.isTransposed);
  Lowering::Access right = access(y.tensor, column, y.isTransposed);
  return Contraction(op, lowering).buildGeneric(depth, left, right);
}

static Value lowerMatmul(MatmulOp op, Lowering &lowering) {
  Factor x{op.getX(), op.getTransposeX() && getRank(op.getX()) > 1};
  Factor y{op.getY(), op.getTransposeY() && getRank(op.getY()) > 1};
  // A kernel reads `y` fastest in the direction that it writes the result, but
  // for one row the copy would cost as much as the product.
  bool hasRows = getRank(x.tensor) > 1 && y.isTransposed &&
                 lowering.getShape(op.getOut()).end()[-2] != 1;
  if (!lowering.isForKernels() || hasRows ||
      matchPattern(y.tensor, m_Constant()))
    applyTransposition(lowering, y);
  if (!lowering.isForKernels())
    applyTransposition(lowering, x);

  if (!x.isTransposed && !y.isTransposed &&
      !isUnsignedElement(op.getType().getElementType()))
    if (Value named = buildNamedProduct(op, lowering, x.tensor, y.tensor))
      return named;
  return buildGenericProduct(op, lowering, x, y);
}

void pdop::populateMatmulToLinalgPatterns(LinalgConversion &conversion,
                                          RewritePatternSet &patterns) {
  LoweringRules(conversion, patterns).add<MatmulOp>(lowerMatmul);
}
