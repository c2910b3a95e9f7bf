//===- Arithmetic.cpp - oneDNN's binary primitive -------------------------===//
//
// oneDNN's vector code broadcasts only its right operand, and only in up to
// three dimensions. An operand that would need more is expanded first.
//
//===----------------------------------------------------------------------===//

#include "../Primitives.h"
#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dims/LeastRank.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

using onednn::BinaryAlgorithm;

static void replaceArithmetic(Operation *op, BinaryAlgorithm algorithm,
                              RewriterBase &rewriter, LoweredShapes &shapes) {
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
  Formula formula(rewriter, loc);
  Value destination =
      shapes.buildEmpty(rewriter, loc, shape, rewriter.getF32Type());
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
      rewriter
          .create<onednn::BinaryOp>(loc, left, right, buildSizes(least.result),
                                    buildSizes(least.operands.front()),
                                    destination, algorithm,
                                    rewriter.getStringAttr(describeInLayer(
                                        op->getName().stripDialect(), loc)))
          .getResult();

  Type type = getElementTypeOrSelf(original);
  Value result = formula(primitive).to(type);
  rewriter.replaceOp(op, rewriter.createOrFold<tensor::CastOp>(
                             loc, original.getType(), result));
}

template <typename Op, BinaryAlgorithm Algorithm>
static void addArithmetic(OneDNNConversion &conversion,
                          RewritePatternSet &patterns,
                          ConversionTarget &target) {
  // A generated loop does arithmetic as fast as the binary primitive, with less
  // to pay for each call, and fuses too.
  auto isTaken = [](Op op, ShapeTable &, bool isSelective) {
    Type type = getElementTypeOrSelf(op.getType());
    return !isSelective && (type.isF32() || type.isBF16() || type.isF16());
  };
  addPrimitive<Op>(conversion, patterns, target, isTaken,
                   [](Op op, RewriterBase &rewriter, LoweredShapes &shapes) {
                     replaceArithmetic(op, Algorithm, rewriter, shapes);
                   });
}

void pdop::populateArithmeticToOneDNNPatterns(OneDNNConversion &conversion,
                                              RewritePatternSet &patterns,
                                              ConversionTarget &target) {
  addArithmetic<AddOp, BinaryAlgorithm::Add>(conversion, patterns, target);
  addArithmetic<SubtractOp, BinaryAlgorithm::Sub>(conversion, patterns, target);
  addArithmetic<MultiplyOp, BinaryAlgorithm::Mul>(conversion, patterns, target);
  addArithmetic<DivideOp, BinaryAlgorithm::Div>(conversion, patterns, target);
}
