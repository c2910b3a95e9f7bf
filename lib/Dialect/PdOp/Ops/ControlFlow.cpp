//===- ControlFlow.cpp - Branches and loops -------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"

#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.cpp.inc"

void pdop::detail::registerControlFlowOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.cpp.inc"
      >();
}

SmallVector<Block *> pdop::getGraphBlocks(Region &body) {
  SmallVector<Block *> blocks;
  if (!body.empty())
    blocks.push_back(&body.front());
  for (size_t i = 0; i < blocks.size(); ++i)
    for (Operation &op : *blocks[i])
      if (isa<IfOp, WhileOp, shape::AssumingOp>(op))
        for (Region &region : op.getRegions())
          blocks.push_back(&region.front());
  return blocks;
}

static LogicalResult verifyYieldCount(Operation *op, size_t count) {
  for (Region &region : op->getRegions()) {
    Block &block = region.front();
    if (block.empty() || !isa<YieldOp>(block.back()) ||
        block.back().getNumOperands() != count)
      return op->emitOpError("needs each region to yield ")
             << count << " values";
  }
  return success();
}

static bool differInExtentsAtMost(Value lhs, Value rhs) {
  return getRank(lhs) == getRank(rhs) &&
         getElementTypeOrSelf(lhs) == getElementTypeOrSelf(rhs);
}

//===----------------------------------------------------------------------===//
// if
//===----------------------------------------------------------------------===//

LogicalResult IfOp::verify() {
  return verifyYieldCount(*this, getNumResults());
}

LogicalResult IfOp::inferSymbolicShapes(ShapeContext &context) {
  context.requireEqual(product(context.getShape(getCond())), 1,
                       "needs one element in its condition");
  for (auto [first, second] :
       llvm::zip_equal(getBody(0)->back().getOperands(),
                       getBody(1)->back().getOperands())) {
    if (!differInExtentsAtMost(first, second))
      return context.reject(llvm::formatv(
          "yields {0} and {1}, which differ in rank or element type",
          first.getType(), second.getType()));
    Dims shape = context.getShape(first);
    for (auto [extent, other] :
         llvm::zip_equal(shape, context.getShape(second)))
      if (extent != other)
        extent = context.makeUnknownExtent();
    (void)context.addResult(getElementTypeOrSelf(first), shape);
  }
  return failure(context.hasFailed());
}

/// Inlines the region that a constant condition selects.
LogicalResult IfOp::canonicalize(IfOp op, PatternRewriter &rewriter) {
  DenseIntElementsAttr cond;
  if (!matchPattern(op.getCond(), m_Constant(&cond)))
    return failure();
  Block *taken = op.getBody(cond.getSplatValue<bool>() ? 0 : 1);
  Operation *yield = taken->getTerminator();
  SmallVector<Value> results(yield->getOperands());
  for (auto [value, type] : llvm::zip_equal(results, op.getResultTypes()))
    if (failed(verifyCompatibleShape(value.getType(), type)))
      return failure();

  rewriter.eraseOp(yield);
  rewriter.inlineBlockBefore(taken, op);
  for (auto [value, type] : llvm::zip_equal(results, op.getResultTypes()))
    if (value.getType() != type)
      value = rewriter.create<tensor::CastOp>(op.getLoc(), type, value);
  rewriter.replaceOp(op, results);
  return success();
}

//===----------------------------------------------------------------------===//
// while
//===----------------------------------------------------------------------===//

LogicalResult WhileOp::verify() {
  if (getInits().size() != getNumResults() ||
      !llvm::equal(getBody()->getArgumentTypes(), getResultTypes()))
    return emitOpError("needs an initial value and a region argument of the "
                       "same type for each result");
  return verifyYieldCount(*this, getNumResults() + 1);
}

LogicalResult WhileOp::checkCarried(ValueRange values, ShapeContext &context) {
  for (auto [carried, value] :
       llvm::zip_equal(getBody()->getArguments(), values))
    if (!differInExtentsAtMost(carried, value))
      return context.reject(llvm::formatv(
          "carries {0} as {1}, which differs in rank or element type",
          value.getType(), carried.getType()));
  return success();
}

LogicalResult WhileOp::inferSymbolicShapes(ShapeContext &context) {
  if (failed(checkCarried(getInits(), context)) ||
      failed(checkCarried(getNextValues(), context)))
    return failure();
  if (!getElementTypeOrSelf(getNextCond()).isInteger(1))
    return context.reject("must yield a boolean condition first");
  context.requireEqual(product(context.getShape(getCond())), 1,
                       "needs one element in its condition");

  // An extent that changes is a symbol of the region's argument.
  ShapeTable &table = context.getTable();
  for (Value carried : getBody()->getArguments()) {
    Dims shape = context.getShape(carried);
    for (DimExpr &extent : shape)
      if (Atom atom = extent.getAtom();
          atom && atom->isSymbol() &&
          table.getOrigin(atom->symbol).value == carried)
        extent = context.makeUnknownExtent();
    (void)context.addResult(getElementTypeOrSelf(carried), shape);
  }
  return failure(context.hasFailed());
}
