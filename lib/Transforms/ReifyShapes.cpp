//===- ReifyShapes.cpp - Shapes and constraints as ops --------------------===//

#include "PdOp/Analysis/RuntimeCheck.h"
#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Passes.h"
#include "PdOp/Transforms/Reification.h"
#include "ShapeTensors.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/Iterators.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_ASSERTSHAPES
#define GEN_PASS_DEF_REIFYSHAPES
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

void pdop::undoReification(Operation *root) {
  IRRewriter rewriter(root->getContext());
  root->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (auto assuming = dyn_cast<shape::AssumingOp>(op)) {
      Operation *yield = assuming.getBody()->getTerminator();
      rewriter.inlineBlockBefore(assuming.getBody(), op);
      rewriter.replaceOp(op, yield->getOperands());
      yield->erase();
    } else if (isa<BindShapeOp, shape::AssumingAllOp>(op) && op->use_empty()) {
      op->erase();
    } else if (auto check = dyn_cast<shape::CstrRequireOp>(op);
               check && op->use_empty()) {
      rewriter.setInsertionPoint(op);
      buildRuntimeCheck(rewriter, op->getLoc(), check.getPred(),
                        check.getMsg());
      op->erase();
    }
  });
}

static void answerShapeOf(shape::ShapeOfOp query, ShapeTable &shapes,
                          SizeEmitter &sizes) {
  if (!isa<RankedTensorType>(query.getArg().getType()) ||
      !isa<TensorType>(query.getType()))
    return;
  ImplicitLocOpBuilder b(query.getLoc(), query);
  SmallVector<Value> extents;
  for (const DimExpr &extent : shapes.getShape(query.getArg()))
    extents.push_back(sizes.getValue(b.getLoc(), extent));
  Value list = b.create<tensor::FromElementsOp>(
      RankedTensorType::get(getRank(query.getArg()), b.getIndexType()),
      extents);
  query.replaceAllUsesWith(
      b.createOrFold<tensor::CastOp>(query.getType(), list));
}

/// Replaces `op` if it asks for the shape of a tensor.
static void answerShapeQuery(Operation *op, ShapeTable &shapes,
                             SizeEmitter &sizes) {
  if (auto query = dyn_cast<Shape64Op>(op))
    return replaceWithContents(query.getOut(),
                               shapes.getShape(query.getInput()), sizes);
  if (auto query = dyn_cast<shape::ShapeOfOp>(op))
    return answerShapeOf(query, shapes, sizes);
  auto dim = dyn_cast<tensor::DimOp>(op);
  if (!dim)
    return;
  // The analysis gives up on a computed axis, and makes the op a symbol.
  std::optional<int64_t> axis = dim.getConstantIndex();
  auto type = dyn_cast<RankedTensorType>(dim.getSource().getType());
  if (axis && type && *axis >= 0 && *axis < type.getRank())
    dim.replaceAllUsesWith(
        sizes.getValue(dim.getLoc(), shapes.getShape(dim.getSource())[*axis]));
}

static void bindDynamicExtents(Value tensor, Operation *before,
                               ShapeTable &shapes, SizeEmitter &sizes) {
  SmallVector<Value> extents;
  for (auto [declared, extent] :
       llvm::zip_equal(cast<ShapedType>(tensor.getType()).getShape(),
                       shapes.getShape(tensor)))
    if (ShapedType::isDynamic(declared))
      extents.push_back(sizes.getValue(tensor.getLoc(), extent));
  if (!extents.empty())
    OpBuilder(before).create<BindShapeOp>(tensor.getLoc(), tensor, extents);
}

static SmallVector<Operation *> listGraphOps(func::FuncOp function) {
  SmallVector<Operation *> ops;
  for (Block *block : getGraphBlocks(function.getBody()))
    llvm::append_range(ops, llvm::make_pointer_range(*block));
  return ops;
}

/// A binding alone does not keep its tensor alive.
static void eraseDeadOpsAndBindings(func::FuncOp function) {
  function.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    auto binding = dyn_cast<BindShapeOp>(op);
    if (binding ? binding.getX().hasOneUse()
                : op != function && isOpTriviallyDead(op))
      op->erase();
  });
}

/// Puts the rest of the block under the assumption that `witnesses` hold.
static void assumeAfter(ValueRange witnesses) {
  Operation *last = witnesses.back().getDefiningOp();
  Operation *terminator = last->getBlock()->getTerminator();
  ImplicitLocOpBuilder b(last->getLoc(), last->getNextNode());
  Value all = witnesses.size() == 1
                  ? witnesses.front()
                  : b.create<shape::AssumingAllOp>(witnesses).getResult();
  auto assuming =
      b.create<shape::AssumingOp>(terminator->getOperandTypes(), all);
  Block *body = b.createBlock(&assuming.getDoRegion());
  body->getOperations().splice(body->end(), last->getBlock()->getOperations(),
                               std::next(assuming->getIterator()),
                               terminator->getIterator());
  b.setInsertionPointToEnd(body);
  b.create<shape::AssumingYieldOp>(terminator->getOperands());
  terminator->setOperands(assuming.getResults());
}

/// The checks that no work on tensors separates share a `shape.assuming`.
static void assumeConstraints(Block &block) {
  // Values that another block uses could not move into a region.
  if (!block.getParent()->hasOneBlock())
    return;
  SmallVector<SmallVector<Value>> runs(1);
  for (Operation &op : block) {
    if (isa<shape::CstrRequireOp>(op))
      runs.back().push_back(op.getResult(0));
    else if (!runs.back().empty() && isa<SymbolicShapeOpInterface>(op) &&
             !op.hasTrait<OpTrait::ConstantLike>())
      runs.emplace_back();
  }
  for (ValueRange witnesses : llvm::reverse(runs))
    if (!witnesses.empty())
      assumeAfter(witnesses);
}

static void returnShapesInstead(func::FuncOp function) {
  function.walk([&](func::ReturnOp terminator) {
    OpBuilder builder(terminator);
    for (OpOperand &result : terminator->getOpOperands())
      if (isa<RankedTensorType>(result.get().getType()))
        result.set(builder.create<shape::ShapeOfOp>(terminator.getLoc(),
                                                    result.get()));
    function.setType(builder.getFunctionType(function.getArgumentTypes(),
                                             terminator.getOperandTypes()));
  });
}

namespace {

struct AssertShapesPass : pdop::impl::AssertShapesBase<AssertShapesPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (function.isExternal())
      return;
    undoReification(function);
    FailureOr<ShapeTable> shapes = analyzeShapes(function);
    if (failed(shapes))
      return signalPassFailure();

    SmallVector<Operation *> ops = listGraphOps(function);
    SizeEmitter sizes(*shapes, function.front());
    sizes.emitRequirements(assertRequirement);
    for (Operation *op : ops)
      answerShapeQuery(op, *shapes, sizes);
    eraseDeadOps(function);
  }
};

struct ReifyShapesPass : pdop::impl::ReifyShapesBase<ReifyShapesPass> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (function.isExternal())
      return;
    undoReification(function);
    if (returnShapes)
      returnShapesInstead(function);
    FailureOr<ShapeTable> shapes = analyzeShapes(function);
    if (failed(shapes))
      return signalPassFailure();

    SmallVector<Operation *> ops = listGraphOps(function);
    SizeEmitter sizes(*shapes, function.front());
    sizes.emitRequirements(
        [](OpBuilder &builder, const Requirement &requirement, Value holds) {
          builder.create<shape::CstrRequireOp>(requirement.loc, holds,
                                               requirement.message);
        });
    // An extent that only an op reveals is read between it and the next op.
    for (auto [op, next] : llvm::zip(ops, llvm::drop_begin(ops))) {
      if (isa<SymbolicShapeOpInterface>(op))
        for (Value result : op->getResults())
          if (!result.use_empty())
            bindDynamicExtents(result, next, *shapes, sizes);
    }
    for (Operation *op : ops)
      answerShapeQuery(op, *shapes, sizes);
    eraseDeadOpsAndBindings(function);
    for (Block *block : getGraphBlocks(function.getBody()))
      assumeConstraints(*block);
    if (returnShapes)
      removeSignatureAttributes(function);
  }
};

} // namespace
