//===- TypeRefinement.cpp - Types from symbolic shapes --------------------===//

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"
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
  // A region's extents are read from its results, so those keep their types.
  Operation *op = value.getDefiningOp();
  bool ownsType =
      isa_and_present<SymbolicShapeOpInterface>(op) && !isa<IfOp, WhileOp>(op);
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

/// Shows the ops of a branch or loop what only it knows of values from outside.
static void refineCaptures(Block &block, ShapeTable &shapes) {
  shapes.focusOn(&block);
  for (Operation &op : block) {
    OpBuilder builder(&op);
    op.walk([&](SymbolicShapeOpInterface user) {
      if (shapes.findScope(user->getBlock()) != &block)
        return;
      for (OpOperand &use : user->getOpOperands()) {
        Value value = use.get();
        auto declared = dyn_cast<RankedTensorType>(value.getType());
        if (!declared || shapes.findScope(value.getParentBlock()) == &block)
          continue;
        SymbolicType known{declared.getElementType(), shapes.getShape(value),
                           shapes.getKnownContents(value)};
        if (known.getType().getNumDynamicDims() >= declared.getNumDynamicDims())
          continue;
        use.set(builder.create<tensor::CastOp>(value.getLoc(), known.getType(),
                                               value));
        shapes.bind(use.get(), known);
      }
    });
  }
}

void pdop::refineTypes(FunctionOpInterface function, ShapeTable &shapes,
                       bool withHindsight) {
  if (function.isExternal())
    return;
  SmallVector<Block *> blocks = getGraphBlocks(function.getFunctionBody());
  SmallVector<Value> values;
  for (Block *block : blocks)
    llvm::append_range(values, block->getArguments());
  function->walk([&](SymbolicShapeOpInterface op) {
    llvm::append_range(values, op->getResults());
  });
  for (Value value : values) {
    shapes.focusOn(value.getParentBlock());
    refineValue(value, shapes, withHindsight);
  }
  if (withHindsight)
    for (Block *block : llvm::drop_begin(blocks))
      refineCaptures(*block, shapes);
  shapes.focusOn(nullptr);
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

void pdop::removeSignatureAttributes(FunctionOpInterface function) {
  for (unsigned i = 0; i < function.getNumArguments(); ++i) {
    function.removeArgAttr(i, PdOpDialect::kDimsAttrName);
    function.removeArgAttr(i, PdOpDialect::kNameAttrName);
  }
  for (unsigned i = 0; i < function.getNumResults(); ++i)
    function.removeResultAttr(
        i, StringAttr::get(function.getContext(), PdOpDialect::kNameAttrName));
}
