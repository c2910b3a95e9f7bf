//===- Pooling.cpp - Lowering pooling -------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Pooling.h"

#include "Window.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// The inputs that one output covers along an axis.
struct Bin {
  Value begin;
  Value end;
};

class PoolingLowering {
public:
  PoolingLowering(Pool2dOp op, Lowering &lowering)
      : op(op), lowering(lowering), layout(op.getDataFormat()),
        type(op.getType().getElementType()), wide(getComputeType(type)),
        isMax(op.getPoolingType() == PoolingType::Max),
        shape(lowering.getShape(op.getOut())),
        window(op.getWindow(lowering.getTable())) {}

  Value lower() {
    Value result = window ? reduceWindows(*window) : reduceAdaptiveBins();
    return lowering.convert(isMax ? result : divideByArea(result), type);
  }

private:
  Arithmetic getCombiner() const {
    return isMax ? Arithmetic::Maximum : Arithmetic::Add;
  }

  /// Paddle's maximum starts from the lowest finite `float`.
  TypedAttr getInitial(Type of) const {
    return FloatAttr::get(of, isMax ? std::numeric_limits<float>::lowest() : 0);
  }

  Value combine(ScalarBuilder &b, Value accumulator, Value element) const {
    element = convertScalar(b, element, type, wide);
    if (!isMax)
      return b.create<arith::AddFOp>(accumulator, element);
    // As in Paddle, a NaN survives only as a window's last element.
    return b.create<arith::SelectOp>(
        b.create<arith::CmpFOp>(arith::CmpFPredicate::OGT, accumulator,
                                element),
        accumulator, element);
  }

  Value reduceWindows(const Window &axes);
  Value reduceAdaptiveBins();
  Value divideByArea(Value sums);
  Bin getBin(ScalarBuilder &b, int64_t i);

  Pool2dOp op;
  Lowering &lowering;
  Layout layout;
  Type type;
  Type wide;
  bool isMax;
  Dims shape;
  std::optional<Window> window;
};

} // namespace

Value PoolingLowering::reduceWindows(const Window &axes) {
  bool isGlobal = llvm::all_of(axes, [](const WindowAxis &axis) {
    return axis.output == 1 && axis.before == 0 && axis.size == axis.input;
  });
  if (isGlobal)
    return lowering.reduceAxes(
        op.getX(), {getSpatialAxis(layout, 0), getSpatialAxis(layout, 1)},
        /*keepdim=*/true, getCombiner(), getInitial(wide));
  return lowering.reduce(
      shape, wide, getInitial(wide), {axes[0].size, axes[1].size},
      accessWindows(lowering, op.getX(), layout, axes, getInitial(type)),
      [&](ScalarBuilder &b, ValueRange x) { return combine(b, x[1], x[0]); });
}

/// The bin of the current output along spatial axis `i`, as an average counts
/// it.
Bin PoolingLowering::getBin(ScalarBuilder &b, int64_t i) {
  int64_t axis = getSpatialAxis(layout, i);
  Value output = b.create<linalg::IndexOp>(axis);
  DimExpr input = lowering.getShape(op.getX())[axis];
  if (!window) {
    Value size = lowering.getIndex(input);
    Value bins = lowering.getIndex(shape[axis]);
    Value start = b.create<arith::MulIOp>(output, size);
    Value past = b.create<arith::AddIOp>(
        start, lowering.getIndex(input + shape[axis] - 1));
    return {b.create<arith::DivUIOp>(start, bins),
            b.create<arith::DivUIOp>(past, bins)};
  }

  const WindowAxis &moves = (*window)[i];
  // Paddle allows as much padding after the input as there is before it.
  DimExpr margin = op.getExclusive() ? 0 : moves.before;
  if (moves.before == margin &&
      (margin - moves.getOverhang()).getRange().min >= 0)
    return {buildIndex(b, 0), lowering.getIndex(moves.size)};
  Value start = b.create<arith::SubIOp>(
      b.create<arith::MulIOp>(output, buildIndex(b, moves.stride)),
      lowering.getIndex(moves.before));
  Value past = b.create<arith::AddIOp>(start, lowering.getIndex(moves.size));
  return {b.create<arith::MaxSIOp>(start, lowering.getIndex(-margin)),
          b.create<arith::MinSIOp>(past, lowering.getIndex(input + margin))};
}

Value PoolingLowering::reduceAdaptiveBins() {
  return lowering.generate(
      shape, wide, [&](ScalarBuilder &b, ValueRange indices) {
        auto [top, bottom] = getBin(b, 0);
        auto [left, right] = getBin(b, 1);
        Value one = buildIndex(b, 1);
        Value initial = b.create<arith::ConstantOp>(getInitial(wide));
        scf::LoopNest nest = scf::buildLoopNest(
            b, b.getLoc(), {top, left}, {bottom, right}, {one, one}, initial,
            [&](OpBuilder &nested, Location loc, ValueRange place,
                ValueRange carried) {
              ScalarBuilder inner(loc, nested);
              SmallVector<Value> source(indices);
              llvm::copy(place, source.begin() + getSpatialAxis(layout, 0));
              return scf::ValueVector{
                  combine(inner, carried[0],
                          Lowering::extract(inner, op.getX(), source))};
            });
        return nest.results.front();
      });
}

Value PoolingLowering::divideByArea(Value sums) {
  return lowering.map(shape, wide, sums, [&](ScalarBuilder &b, ValueRange x) {
    auto getLength = [&](int64_t i) -> Value {
      Bin bin = getBin(b, i);
      return b.create<arith::SubIOp>(bin.end, bin.begin);
    };
    Value height = getLength(0);
    Value area = b.create<arith::MulIOp>(height, getLength(1));
    return b.create<arith::DivFOp>(x[0], convertIndex(b, area, wide));
  });
}

void pdop::addPoolingLowerings(LoweringTable &table) {
  table.add<Pool2dOp>([](Pool2dOp op, Lowering &lowering) {
    return PoolingLowering(op, lowering).lower();
  });
}
