//===- Transposes.cpp - Keeping transposes few ----------------------------===//

#include "Transposes.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

bool pdop::movesData(ArrayRef<DimExpr> shape, ArrayRef<int64_t> permutation) {
  SmallVector<int64_t> axes(permutation);
  llvm::erase_if(axes, [&](int64_t axis) { return shape[axis] == 1; });
  return !llvm::is_sorted(axes);
}

/// Judges by the type alone.
static bool movesDataOf(Value tensor, ArrayRef<int64_t> permutation) {
  ArrayRef<int64_t> shape = cast<ShapedType>(tensor.getType()).getShape();
  return movesData(llvm::to_vector_of<DimExpr>(shape), permutation);
}

/// Returns whether the uses of `op` were replaced. It may also change in place.
static bool foldAway(Operation *op) {
  SmallVector<Value> results;
  if (failed(OpBuilder(op).tryFold(op, results)) || results.empty())
    return false;
  op->replaceAllUsesWith(results);
  return true;
}

static void readShapeBeforeTranspose(Shape64Op query) {
  auto producer = query.getInput().getDefiningOp<TransposeOp>();
  if (!producer || producer.getType().getRank() == 0)
    return;
  OpBuilder builder(query);
  Formula formula(builder, query.getLoc());
  std::vector<Tensor> extents;
  for (int64_t axis : producer.getPermutation())
    extents.push_back(formula(producer.getX()).extent(axis));
  Value shape = concat(extents, 0);
  query.getOut().replaceAllUsesWith(
      formula.create<tensor::CastOp>(query.getType(), shape));
}

/// A bias that is reshaped to [1, -1, 1, 1] and then transposed is reshaped to
/// [1, 1, 1, -1] instead. The shape is a new constant: the old may be shared.
static bool foldIntoReshape(TransposeOp op) {
  auto producer = op.getX().getDefiningOp<ReshapeOp>();
  SmallVector<int64_t> permutation = op.getPermutation();
  if (!producer || !matchPattern(producer.getShape(), m_Constant()) ||
      movesDataOf(op.getX(), permutation))
    return false;
  SmallVector<int64_t> shape = getConstantIntegers(producer.getShape());
  // An entry of 0 refers to its own position.
  if (shape.size() != permutation.size() || llvm::is_contained(shape, 0))
    return false;
  OpBuilder builder(op);
  Formula formula(builder, producer.getLoc());
  op.getOut().replaceAllUsesWith(formula.create<ReshapeOp>(
      op.getType(), producer.getX(),
      formula.integers(applyPermutation(shape, permutation))));
  return true;
}

/// Images become sequences by a flatten and a transpose, which together undo a
/// change from NHWC. Such a transpose moves ahead of the flatten, to meet it.
static bool composeAcrossFlatten(TransposeOp op) {
  auto flatten = op.getX().getDefiningOp<FlattenOp>();
  auto inner = flatten ? flatten.getX().getDefiningOp<TransposeOp>() : nullptr;
  if (!inner || !flatten->hasOneUse() || inner.getType().getRank() == 0)
    return false;
  int64_t rank = inner.getType().getRank();
  int64_t start = normalizeAxis(flatten.getStartAxis(), rank);
  int64_t merged = normalizeAxis(flatten.getStopAxis(), rank) - start;
  SmallVector<int64_t> permutation;
  int64_t newStart = 0;
  for (auto [position, axis] : llvm::enumerate(op.getPermutation())) {
    if (axis == start) {
      newStart = static_cast<int64_t>(position);
      llvm::append_range(permutation, llvm::seq(start, start + merged));
    }
    permutation.push_back(axis < start ? axis : axis + merged);
  }
  if (!isIdentityPermutation(
          applyPermutation(inner.getPermutation(), permutation)))
    return false;
  OpBuilder builder(op);
  op.getOut().replaceAllUsesWith(
      builder.create<FlattenOp>(flatten.getLoc(), op.getType(), inner.getX(),
                                newStart, newStart + merged));
  return true;
}

/// The same for a squeeze, which stands in for the flatten where an image has
/// one row.
static bool composeAcrossSqueeze(TransposeOp op) {
  auto squeeze = op.getX().getDefiningOp<SqueezeOp>();
  auto inner = squeeze ? squeeze.getX().getDefiningOp<TransposeOp>() : nullptr;
  if (!inner)
    return false;
  SmallVector<int64_t> kept = inner.getPermutation();
  SmallVector<int64_t> removed;
  for (int64_t axis : squeeze.getRemovedAxes()) {
    removed.push_back(kept[axis]);
    kept.erase(kept.begin() + axis);
  }
  if (removed.empty() ||
      !llvm::is_sorted(applyPermutation(kept, op.getPermutation())))
    return false;
  OpBuilder builder(op);
  Formula formula(builder, squeeze.getLoc());
  op.getOut().replaceAllUsesWith(formula.create<SqueezeOp>(
      op.getType(), inner.getX(), formula.integers(removed)));
  return true;
}

void pdop::simplifyTransposes(Block &block) {
  DenseMap<std::tuple<Value, Attribute, Type>, Value> known;
  for (Operation &op : block) {
    if (auto transpose = dyn_cast<TransposeOp>(op)) {
      if (foldAway(transpose) || foldIntoReshape(transpose) ||
          composeAcrossFlatten(transpose) || composeAcrossSqueeze(transpose))
        continue;
      Value result = transpose.getOut();
      auto [first, isNew] = known.try_emplace(
          {transpose.getX(), transpose.getPermAttr(), result.getType()},
          result);
      if (!isNew)
        result.replaceAllUsesWith(first->second);
    } else if (auto query = dyn_cast<Shape64Op>(op)) {
      readShapeBeforeTranspose(query);
    } else if (isa<SymbolicShapeOpInterface>(op) &&
               llvm::all_of(op.getOperands(), [](Value operand) {
                 return matchPattern(operand, m_Constant());
               })) {
      foldAway(&op);
    }
  }
}
