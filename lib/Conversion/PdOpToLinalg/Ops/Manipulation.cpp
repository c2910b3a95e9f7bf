//===- Manipulation.cpp - Lowering data movement --------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"

#include "../Lowering.h"
#include "Isolated.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

/// Gives `x` the type that its symbolic shape implies.
static Value withKnownType(Lowering &lowering, Value x) {
  Type type =
      SymbolicType{getElementTypeOrSelf(x), lowering.getShape(x), std::nullopt}
          .getType();
  return x.getType() == type ? x : lowering.create<tensor::CastOp>(type, x);
}

static Value lowerConcat(ConcatOp op, Lowering &lowering) {
  Dims shape = lowering.getShape(op.getOut());
  Value result = lowering.empty(shape, op.getType().getElementType());
  Dims offsets(shape.size(), 0);
  for (Value part : op.getX()) {
    Dims sizes = lowering.getShape(part);
    result = lowering.create<tensor::InsertSliceOp>(
        withKnownType(lowering, part), result, lowering.getSizes(offsets),
        lowering.getSizes(sizes), lowering.getSizes(Dims(shape.size(), 1)));
    offsets[op.getJoinedAxis()] += sizes[op.getJoinedAxis()];
  }
  return result;
}

static Value lowerSlice(SliceOp op, Lowering &lowering) {
  auto [offsets, sizes] = op.getBox(lowering.getTable());
  Dims shape = lowering.getShape(op.getOut());
  return lowering.create<tensor::ExtractSliceOp>(
      SymbolicType{op.getType().getElementType(), shape, std::nullopt}
          .getType(),
      op.getInput(), lowering.getSizes(offsets), lowering.getSizes(sizes),
      lowering.getSizes(Dims(sizes.size(), 1)));
}

/// Copies `x` to `shape`. A dynamic extent that may be 1 gets a stride that is
/// 0 when it is.
static Value broadcastTo(Lowering &lowering, Value x, ArrayRef<DimExpr> shape) {
  Dims input = lowering.getShape(x);
  size_t added = shape.size() - input.size();
  return lowering.generate(
      shape, getElementTypeOrSelf(x),
      [&](ScalarBuilder &b, ValueRange indices) {
        SmallVector<Value> source(indices.drop_front(added));
        for (auto [index, extent, target] :
             llvm::zip_equal(source, input, shape.drop_front(added)))
          if (extent != target)
            index = b.createOrFold<arith::MulIOp>(
                index, lowering.getIndex(min(max(extent - 1, 0), 1)));
        return Lowering::extract(b, x, source);
      });
}

static Value lowerStretch(StretchOp op, Lowering &lowering) {
  Dims input = lowering.getShape(op.getX());
  Dims shape = lowering.getShape(op.getOut());
  // A kernel reads through zero strides at no cost, unless they are innermost.
  bool feedsKernels = llvm::all_of(op->getUsers(), [](Operation *user) {
    return isa<SymbolicShapeOpInterface>(user);
  });
  if (input.empty() || (feedsKernels && input.back() == shape.back()))
    return broadcastTo(lowering, op.getX(), shape);

  Value agrees = lowering.create<arith::ConstantOp>(lowering.getBoolAttr(true));
  for (auto [extent, target] : llvm::zip_equal(input, shape))
    if (extent != target)
      agrees = lowering.createOrFold<arith::AndIOp>(
          lowering.create<arith::CmpIOp>(arith::CmpIPredicate::eq,
                                         lowering.getIndex(extent),
                                         lowering.getIndex(target)),
          agrees);
  auto choice =
      lowering.create<scf::IfOp>(op.getType(), agrees, /*withElseRegion=*/true);
  OpBuilder::InsertionGuard guard(lowering);
  auto yield = [&](Value value) {
    lowering.create<scf::YieldOp>(
        lowering.createOrFold<tensor::CastOp>(op.getType(), value));
  };
  lowering.setInsertionPointToStart(choice.thenBlock());
  yield(op.getX());
  lowering.setInsertionPointToStart(choice.elseBlock());
  yield(broadcastTo(lowering, op.getX(), shape));
  return choice.getResult(0);
}

static Value lowerTemporalShift(TemporalShiftOp op, Lowering &lowering) {
  Dims shape = lowering.getShape(op.getX());
  Type type = op.getType().getElementType();
  int64_t channelAxis = getChannelAxis(op.getDataFormat(), 4);
  auto takeShare = [&](const DimExpr &channels) -> Value {
    Value ratio = lowering.create<arith::ConstantOp>(
        lowering.getF32FloatAttr(static_cast<float>(op.getShiftRatio())));
    Value share = lowering.create<arith::MulFOp>(
        convertIndex(lowering, lowering.getIndex(channels), ratio.getType()),
        ratio);
    return lowering.create<arith::IndexCastOp>(
        lowering.getIndexType(),
        lowering.create<arith::FPToSIOp>(lowering.getI64Type(), share));
  };
  Value fromBefore = takeShare(shape[channelAxis]);
  Value shifted = takeShare(shape[channelAxis] * 2);

  return lowering.generate(
      shape, type, [&](ScalarBuilder &b, ValueRange indices) -> Value {
        auto isBelow = [&](Value index, Value bound) -> Value {
          return b.create<arith::CmpIOp>(arith::CmpIPredicate::ult, index,
                                         bound);
        };
        Value channel = indices[channelAxis];
        Value stay = lowering.getIndex(0);
        Value step = b.create<arith::SelectOp>(isBelow(channel, shifted),
                                               lowering.getIndex(1), stay);
        step = b.create<arith::SelectOp>(isBelow(channel, fromBefore),
                                         lowering.getIndex(-1), step);
        Value frame = b.create<affine::AffineApplyOp>(
            AffineMap::get(1, 0, b.getAffineDimExpr(0) % op.getSegNum()),
            indices[0]);
        Value inClip = isBelow(b.create<arith::AddIOp>(frame, step),
                               lowering.getIndex(op.getSegNum()));
        SmallVector<Value> source(indices);
        source[0] = b.create<arith::AddIOp>(
            indices[0], b.create<arith::SelectOp>(inClip, step, stay));
        Value element = Lowering::extract(b, op.getX(), source);
        return b.create<arith::SelectOp>(
            inClip, element, b.create<arith::ConstantOp>(getZero(type)));
      });
}

void pdop::populateManipulationToLinalgPatterns(LinalgConversion &conversion,
                                                RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<ConcatOp>(lowerConcat);
  rules.add<SliceOp>(lowerSlice);
  rules.add<StretchOp>(lowerStretch);
  rules.add<TemporalShiftOp>(lowerTemporalShift);
  rules.add<ExpandOp>([](ExpandOp op, Lowering &lowering) {
    return broadcastTo(lowering, op.getX(), lowering.getShape(op.getOut()));
  });
  rules.add<ReshapeOp>([](ReshapeOp op, Lowering &lowering) {
    return lowering.reshape(op.getX(), lowering.getShape(op.getOut()));
  });
  rules.add<TransposeOp>([](TransposeOp op, Lowering &lowering) {
    return lowerPermutation(op, lowering, op.getPermutation());
  });
}
