//===- Repetition.cpp - Ops that repeat elements --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Repetition.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Indexing.h"
#include "PdOp/Dims/SizeLimits.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Repetition.cpp.inc"

void pdop::detail::registerRepetitionOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Repetition.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// tile
//===----------------------------------------------------------------------===//

static std::optional<Dims> tileContents(const std::optional<Dims> &items,
                                        const DimExpr &length) {
  std::optional<int64_t> count = length.getConstant();
  if (!items || !count || *count > ShapeTable::kMaxContents)
    return std::nullopt;
  Dims tiled;
  for (int64_t i = 0; i < *count; ++i)
    tiled.push_back((*items)[i % items->size()]);
  return tiled;
}

LogicalResult TileOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> times =
      context.getIntegers(op.getRepeatTimes(), "repeat_times");
  if (failed(times))
    return failure();
  Dims shape = context.getShape(op.getX());
  if (times->size() > shape.size())
    shape.insert(shape.begin(), times->size() - shape.size(), 1);
  for (auto [extent, count] :
       llvm::zip(llvm::reverse(shape), llvm::reverse(*times))) {
    context.requireAtLeast(count, 0, "has a negative entry of 'repeat_times'");
    requireCountable(context, {extent, count});
    extent *= count;
  }
  return context.addResult(
      getElementTypeOrSelf(op.getX()), shape,
      tileContents(context.getContents(op.getX()), product(shape)));
}

void TileOp::changeLayout(OpBuilder &builder, Layout target) {
  Formula formula(builder, getLoc());
  Tensor times = formula(getRepeatTimes()).to(builder.getI64Type());
  if (times.getRank() == 0)
    times = unsqueeze(times, 0);
  SmallVector<int64_t> permutation = getPermutationTo(target);
  int64_t missing = getType().getRank() - times.getType().getNumElements();
  times =
      concat({formula.integers(SmallVector<int64_t>(missing, 1)), times}, 0);
  // Only a constant list lets the verifier see static extents.
  SmallVector<int64_t> constants = getConstantIntegers(times);
  getRepeatTimesMutable().set(
      constants.empty()
          ? gather(times, formula.integers(permutation), 0)
          : formula.integers(applyPermutation(constants, permutation)));
}

//===----------------------------------------------------------------------===//
// repeat_interleave
//===----------------------------------------------------------------------===//

LogicalResult RepeatInterleaveOp::inferShapes(Adaptor op,
                                              ShapeContext &context) {
  FailureOr<int64_t> axis = context.getAxis(op.getAxis(), getRank(op.getX()));
  if (failed(axis))
    return failure();
  if (op.getRepeats() < 1 || !llvm::isInt<32>(op.getRepeats()))
    return context.reject("needs 'repeats' from 1 up to 2^31");
  Dims shape = context.getShape(op.getX());
  shape[*axis] *= op.getRepeats();
  if (op.getOutputSize() > 0)
    context.requireEqual(shape[*axis], op.getOutputSize(),
                         "has the wrong 'output_size'");
  return context.addResult(getElementTypeOrSelf(op.getX()), shape);
}

void RepeatInterleaveOp::changeLayout(OpBuilder &, Layout target) {
  setAxis(permuteAxis(getAxis(), target));
}

LogicalResult
RepeatInterleaveWithTensorIndexOp::inferShapes(Adaptor op,
                                               ShapeContext &context) {
  FailureOr<int64_t> axis = context.getAxis(op.getAxis(), getRank(op.getX()));
  if (failed(axis))
    return failure();
  Dims shape = context.getShape(op.getX());
  context.requireEqual(product(context.getShape(op.getRepeats())), shape[*axis],
                       "needs an item of 'repeats' for each slice");
  shape[*axis] =
      op.getOutputSize() > 0 ? op.getOutputSize() : context.makeUnknownExtent();
  return context.addResult(getElementTypeOrSelf(op.getX()), shape);
}

void RepeatInterleaveWithTensorIndexOp::changeLayout(OpBuilder &,
                                                     Layout target) {
  setAxis(permuteAxis(getAxis(), target));
}

//===----------------------------------------------------------------------===//
// expand_as, broadcast_tensors
//===----------------------------------------------------------------------===//

LogicalResult ExpandAsOp::inferShapes(Adaptor op, ShapeContext &context) {
  SmallVector<int64_t> listed = op.getTargetShape();
  Dims shape = op.getY() ? context.getShape(op.getY())
                         : Dims(listed.begin(), listed.end());
  if (static_cast<int64_t>(shape.size()) < getRank(op.getX()))
    return context.reject("cannot lower the rank");
  context.expandOperand(op.getX(), shape);
  return context.addResult(getElementTypeOrSelf(op.getX()), shape);
}

SmallVector<Value> ExpandAsOp::decompose(Formula &formula) {
  if (!getY())
    return {expand(formula(getX()), formula.integers(getTargetShape()))};
  return {expandLike(formula(getX()), formula(getY()))};
}

LogicalResult BroadcastTensorsOp::inferShapes(Adaptor op,
                                              ShapeContext &context) {
  if (failed(context.getElementType(op.getInput())))
    return failure();
  Dims shape = context.broadcastOperands(op.getInput());
  for (Value input : op.getInput())
    if (failed(context.addResult(getElementTypeOrSelf(input), shape)))
      return failure();
  return success();
}

SmallVector<Value> BroadcastTensorsOp::decompose(Formula &formula) {
  // Only the shape of this is used, so it is never computed.
  Type boolean = formula.getBuilder().getI1Type();
  Tensor common = formula(getInput().front()).to(boolean);
  for (Value input : getInput().drop_front())
    common = logicalOr(common, formula(input).to(boolean));
  SmallVector<Value> expanded;
  for (Value input : getInput())
    expanded.push_back(expandLike(formula(input), common));
  return expanded;
}
