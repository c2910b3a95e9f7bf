//===- ReifyShapes.cpp - Shapes and constraints as ops --------------------===//

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Passes.h"
#include "ShapeTensors.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_REIFYSHAPES
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// Replaces `op` if it asks for the shape of a tensor.
static void answerShapeQuery(Operation *op, ShapeTable &shapes,
                             SizeEmitter &sizes) {
  if (auto query = dyn_cast<Shape64Op>(op))
    return replaceWithContents(query.getOut(),
                               shapes.getShape(query.getInput()), sizes);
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

namespace {

struct ReifyShapesPass : pdop::impl::ReifyShapesBase<ReifyShapesPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (function.isExternal())
      return;
    function.walk([](BindShapeOp op) { op.erase(); });
    FailureOr<ShapeTable> shapes = analyzeShapes(function);
    if (failed(shapes))
      return signalPassFailure();

    SmallVector<Operation *> ops;
    for (Block *block : getGraphBlocks(function.getBody()))
      llvm::append_range(ops, llvm::make_pointer_range(*block));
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
    eraseDeadOps(function);
  }
};

} // namespace
