//===- Primitives.cpp - What the patterns for oneDNN share ----------------===//

#include "Primitives.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

PrimitiveBuilder::PrimitiveBuilder(Operation *op, AxisMap toDestination,
                                   RewriterBase &rewriter,
                                   LoweredShapes &shapes)
    : op(op), toDestination(std::move(toDestination)), rewriter(rewriter),
      shapes(shapes),
      epilogue(isa<LinearOpInterface>(op)
                   ? matchEpilogue(op, this->toDestination, shapes.table)
                   : Epilogue{op->getResult(0)}),
      formula(rewriter, op->getLoc()) {
  // Only at the end of the epilogue is every operand available.
  rewriter.setInsertionPoint(epilogue.result.getDefiningOp());
}

SmallVector<Value> PrimitiveBuilder::buildSizes(ArrayRef<DimExpr> exprs) {
  return llvm::map_to_vector(exprs, [&](const DimExpr &expr) {
    return shapes.sizes.getValue(op->getLoc(), shapes.table.simplify(expr));
  });
}

SmallVector<Value> PrimitiveBuilder::buildPostOpOperands() {
  return llvm::map_to_vector(
      epilogue.operands,
      [&](const EpilogueOperand &operand) { return operand.build(formula); });
}

ArrayAttr PrimitiveBuilder::getPostOps() {
  return epilogue.postOps.empty() ? nullptr
                                  : rewriter.getArrayAttr(epilogue.postOps);
}

Value PrimitiveBuilder::buildDestination() {
  // A type may state an extent that the analysis can only check.
  auto type = cast<RankedTensorType>(epilogue.result.getType());
  Dims shape = shapes.table.getShape(epilogue.result);
  for (auto [extent, declared] : llvm::zip_equal(shape, type.getShape()))
    if (!ShapedType::isDynamic(declared))
      extent = declared;
  return shapes.buildEmpty(rewriter, op->getLoc(), toDestination.apply(shape),
                           type.getElementType());
}

void PrimitiveBuilder::replaceWith(Value primitive) {
  Value result = toDestination.invert().apply(formula(primitive));
  Operation *last = epilogue.result.getDefiningOp();
  for (Operation *step = op; step != last;)
    rewriter.eraseOp(std::exchange(step, *step->user_begin()));
  rewriter.replaceOp(last,
                     rewriter.createOrFold<tensor::CastOp>(
                         op->getLoc(), epilogue.result.getType(), result));
}

AxisMap pdop::getMapToNHWC(Layout layout) {
  return layout == Layout::NHWC ? AxisMap::getIdentity(4)
                                : AxisMap{getPermutationTo(Layout::NHWC)};
}

bool pdop::isStoredConstant(Value weights) {
  Attribute value;
  return matchPattern(weights, m_Constant(&value)) &&
         !isa<SplatElementsAttr>(value);
}
