//===- LoweredShapes.cpp - What conversions share -------------------------===//

#include "PdOp/Conversion/LoweredShapes.h"

#include "PdOp/Analysis/RuntimeCheck.h"
#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "PdOp/Transforms/Reification.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

void pdop::flattenForLowering(func::FuncOp function) {
  undoReification(function);
  function.walk([](FusedOp fused) { fused.inlineBody(); });
  alignBinaryOperands(function);
}

LogicalResult pdop::checkCompositeConstraints(func::FuncOp function) {
  DenseSet<Location> composites;
  function.walk(
      [&](DecompositionOpInterface op) { composites.insert(op.getLoc()); });
  if (composites.empty())
    return success();
  FailureOr<ShapeTable> table = analyzeShapes(function);
  if (failed(table))
    return failure();
  SizeEmitter(*table, function.front())
      .emitRequirements(
          [&](OpBuilder &builder, const Requirement &requirement, Value holds) {
            if (composites.contains(requirement.loc))
              assertRequirement(builder, requirement, holds);
          });
  return success();
}

std::unique_ptr<LoweredShapes> LoweredShapes::prepare(func::FuncOp function) {
  FailureOr<ShapeTable> table = analyzeShapes(function);
  if (failed(table))
    return nullptr;
  refineTypes(function, *table, /*withHindsight=*/true);

  auto shapes = std::make_unique<LoweredShapes>(std::move(*table), function);
  shapes->sizes.emitRequirements(assertRequirement);
  for (const BroadcastUse &use : shapes->table.getBroadcasts())
    shapes->makeBroadcastExplicit(use);
  shapes->table.focusOn(nullptr);
  return shapes;
}

void LoweredShapes::makeBroadcastExplicit(const BroadcastUse &use) {
  table.focusOn(use.op->getBlock());
  Value operand = use.op->getOperand(use.operandNumber);
  Dims shape = table.getShape(operand);
  Dims target = table.simplify(use.target);
  for (auto [extent, wanted] : llvm::zip_equal(shape, target))
    if (extent.isConstant())
      wanted = extent;

  OpBuilder builder(use.op);
  SymbolicType stretched{getElementTypeOrSelf(operand), target, std::nullopt};
  Location loc = use.op->getLoc();
  Value replacement = operand;
  if (shape != target) {
    SmallVector<Value> values;
    for (const DimExpr &extent : target)
      values.push_back(sizes.getValue(loc, extent));
    replacement =
        builder.create<StretchOp>(loc, stretched.getType(), operand, values);
  } else if (operand.getType() != stretched.getType()) {
    // Lowerings take an extent of 1 from the type.
    replacement =
        builder.create<tensor::CastOp>(loc, stretched.getType(), operand);
  } else {
    return;
  }
  table.bind(replacement, stretched);
  use.op->setOperand(use.operandNumber, replacement);
}

Value LoweredShapes::buildEmpty(OpBuilder &builder, Location loc,
                                ArrayRef<DimExpr> shape, Type elementType) {
  return builder.create<tensor::EmptyOp>(loc, sizes.getSizes(loc, shape),
                                         elementType);
}
