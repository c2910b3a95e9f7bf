//===- Array.cpp - Lowering tensor arrays ---------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Array.h"

#include "../Loops.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

static Value lowerArrayWrite(ArrayWriteOp op, Lowering &lowering) {
  Dims shape = lowering.getShape(op.getOut());
  Dims offsets(shape.size(), 0);
  Dims strides(shape.size(), 1);
  Value array = lowering.empty(shape, op.getType().getElementType());
  if (Dims common = lowering.getShape(op.getArray()); common.front() != 0) {
    // An empty array may have larger items than the new one.
    for (auto [old, extent] : llvm::drop_begin(llvm::zip_equal(common, shape)))
      old = min(old, extent);
    Value kept = lowering.create<tensor::ExtractSliceOp>(
        op.getArray(), lowering.getSizes(offsets), lowering.getSizes(common),
        lowering.getSizes(strides));
    array =
        lowering.insert(lowering.bind(kept, common), array, offsets, strides);
  }
  offsets.front() =
      lowering.getTable().getContents(op.getI()).value_or(Dims{0}).front();
  Dims item = lowering.getShape(op.getX());
  item.insert(item.begin(), 1);
  return lowering.insert(lowering.reshape(op.getX(), item), array, offsets,
                         strides);
}

static SmallVector<Value> lowerArrayConcat(ArrayConcatOp op,
                                           Lowering &lowering) {
  Loops loops(op, lowering);
  Array array = loops.read(op.getArray());
  Array extents = loops.read(op.getExtents());
  Dims shape(llvm::drop_begin(array.getShape()));
  int64_t joined = normalizeAxis(op.getAxis(), getRank(op.getOut()));
  auto getExtent = [&](Scalar item, int64_t axis) {
    Scalar extent = extents.at({item, loops.index(axis)}).toIndex();
    return clampTo(extent, loops.index(array.getShape()[axis + 1]));
  };

  Scalar items = loops.index(array.getShape().front());
  Array lengths =
      loops.allocate(array.getShape().front(), lowering.getI32Type());
  Scalar first = loops.index(0);
  Scalar total = loops.index(0);
  loops.forEach(items, {&total}, [&](Scalar item) {
    for (int64_t axis : llvm::seq(getRank(op.getOut())))
      if (axis != joined)
        loops.check(getExtent(item, axis) == getExtent(first, axis),
                    "needs items that differ only along its axis");
    lengths.set(item, getExtent(item, joined));
    total = total + getExtent(item, joined);
  });
  for (auto [axis, extent] : llvm::enumerate(shape))
    if (auto number = static_cast<int64_t>(axis); number == joined)
      extent = loops.toExtent(total);
    else if (!extent.isConstant())
      extent = loops.toExtent(getExtent(first, number));

  Array out = loops.allocate(shape, getElementTypeOrSelf(op.getOut()));
  Scalar offset = loops.index(0);
  loops.forEach(items, {&offset}, [&](Scalar item) {
    SmallVector<Scalar> source = {item};
    std::function<void()> copyRest = [&] {
      auto axis = static_cast<int64_t>(source.size()) - 1;
      if (axis == getRank(op.getOut())) {
        SmallVector<Scalar> place(llvm::drop_begin(source));
        place[joined] = place[joined] + offset;
        return out.set(place, array.at(source));
      }
      Scalar count =
          axis == joined ? getExtent(item, axis) : loops.index(shape[axis]);
      loops.forEach(count, {}, [&](Scalar index) {
        source.push_back(index);
        copyRest();
        source.pop_back();
      });
    };
    copyRest();
    offset = offset + getExtent(item, joined);
  });
  return {loops.reveal(out.finish(), op.getOut()), lengths.finish()};
}

void pdop::populateArrayToLinalgPatterns(LinalgConversion &conversion,
                                         RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<ArrayConcatOp>(lowerArrayConcat);
  rules.add<ArrayWriteOp>(lowerArrayWrite);
}
