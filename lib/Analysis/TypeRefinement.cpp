//===- TypeRefinement.cpp - Types from symbolic shapes --------------------===//

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

static bool acceptsAnyCompatibleType(OpOperand &use) {
  return isa_and_present<PdOpDialect>(use.getOwner()->getDialect());
}

static void refineValue(Value value, ShapeTable &shapes, bool withHindsight) {
  auto declared = dyn_cast<RankedTensorType>(value.getType());
  if (!declared || declared.hasStaticShape())
    return;
  SymbolicType known{declared.getElementType(),
                     withHindsight ? shapes.getShape(value)
                                   : shapes.getBoundShape(value),
                     shapes.getKnownContents(value)};
  RankedTensorType refined = known.getType();
  if (refined == declared)
    return;

  OpBuilder builder(value.getContext());
  builder.setInsertionPointAfterValue(value);
  bool ownsType =
      isa_and_present<SymbolicShapeOpInterface>(value.getDefiningOp());
  auto needsCast = [&](OpOperand &use) {
    return acceptsAnyCompatibleType(use) != ownsType;
  };
  if (ownsType)
    value.setType(refined);
  if (llvm::none_of(value.getUses(), needsCast))
    return;
  Operation *cast = builder.create<tensor::CastOp>(
      value.getLoc(), ownsType ? declared : refined, value);
  value.replaceUsesWithIf(cast->getResult(0), [&](OpOperand &use) {
    return use.getOwner() != cast && needsCast(use);
  });
  shapes.bind(cast->getResult(0), known);
}

void pdop::refineTypes(FunctionOpInterface function, ShapeTable &shapes,
                       bool withHindsight) {
  if (function.isExternal())
    return;
  SmallVector<Value> values(function.getArguments());
  function->walk([&](SymbolicShapeOpInterface op) {
    llvm::append_range(values, op->getResults());
  });
  for (Value value : values)
    refineValue(value, shapes, withHindsight);
}

void pdop::refineResultTypes(FunctionOpInterface function, ShapeTable &shapes) {
  if (!function.getFunctionBody().hasOneBlock())
    return;
  Operation *terminator = function.front().getTerminator();
  OpBuilder builder(terminator);
  for (OpOperand &result : terminator->getOpOperands()) {
    Value value = result.get();
    auto declared = dyn_cast<RankedTensorType>(value.getType());
    if (!declared)
      continue;
    SymbolicType known{declared.getElementType(), shapes.getShape(value),
                       std::nullopt};
    if (RankedTensorType refined = known.getType(); refined != declared)
      result.set(
          builder.create<tensor::CastOp>(value.getLoc(), refined, value));
  }
  function.setType(function.cloneTypeWith(function.getArgumentTypes(),
                                          terminator->getOperandTypes()));
}
