//===- Pooling.cpp - Lowering pooling -------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Pooling.h"

#include "Window.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// The inputs that one output covers along an axis.
struct Bin {
  Value begin;
  Value end;
};

/// Builds the reductions over the windows of one op.
class PoolingLowering {
public:
  template <typename Op>
  PoolingLowering(Op op, Layout layout, Lowering &lowering)
      : lowering(lowering), layout(layout), axes(Op::kRank - 2),
        wide(getComputeType(getElementTypeOrSelf(op.getX()))),
        input(lowering.getShape(op.getX())),
        shape(lowering.getShape(op.getOut())),
        window(op.getWindow(lowering.getTable())) {}

  /// The maximum or the sum of each window, in the compute type.
  Value reduce(Value x, Arithmetic kind);
  Value divideByArea(Value sums, bool exclusive);
  /// The first maximum of each window, or its position in the image.
  Value findMaximum(Value x, bool givePosition);

private:
  using Step = function_ref<scf::ValueVector(ScalarBuilder &, ValueRange source,
                                             ValueRange carried)>;

  /// Paddle's maximum starts from the lowest finite `float`.
  static TypedAttr getInitial(Arithmetic kind, Type of) {
    return FloatAttr::get(
        of, kind == Arithmetic::Add ? 0 : std::numeric_limits<float>::lowest());
  }

  template <typename Nchw, typename Nhwc, typename Ndhwc>
  Value buildNamed(Value padded, const Dims &sizes, TypedAttr initial) {
    SmallVector<Value> inputs{padded, lowering.empty(sizes, wide)};
    auto accumulate = layout == Layout::NCHW ? &Lowering::accumulate<Nchw>
                      : axes == 2            ? &Lowering::accumulate<Nhwc>
                                             : &Lowering::accumulate<Ndhwc>;
    return (lowering.*
            accumulate)(shape, wide, initial, inputs,
                        getWindowAttributes(lowering, window.value()));
  }

  Bin getBin(ScalarBuilder &b, int64_t i, const DimExpr &margin = 0);
  Value getLength(ScalarBuilder &b, int64_t i, bool exclusive);
  /// Loops over the inputs of the output at `indices`.
  scf::ValueVector scanBin(ScalarBuilder &b, ValueRange indices,
                           ValueRange initial, Step step);

  Lowering &lowering;
  Layout layout;
  int64_t axes;
  Type wide;
  Dims input;
  Dims shape;
  std::optional<Window> window;
};

} // namespace

/// The bin of the current output along spatial axis `i`. It reaches at most
/// `margin` beyond the input.
Bin PoolingLowering::getBin(ScalarBuilder &b, int64_t i,
                            const DimExpr &margin) {
  int64_t axis = getSpatialAxis(layout, i);
  Value output = b.create<linalg::IndexOp>(axis);
  if (!window) {
    Value size = lowering.getIndex(input[axis]);
    Value bins = lowering.getIndex(shape[axis]);
    Value start = b.create<arith::MulIOp>(output, size);
    Value past = b.create<arith::AddIOp>(
        start, lowering.getIndex(input[axis] + shape[axis] - 1));
    return {b.create<arith::DivUIOp>(start, bins),
            b.create<arith::DivUIOp>(past, bins)};
  }

  const WindowAxis &moves = (*window)[i];
  Value start = b.create<arith::SubIOp>(
      b.create<arith::MulIOp>(output, buildIndex(b, moves.stride)),
      lowering.getIndex(moves.before));
  Value past = b.create<arith::AddIOp>(start, lowering.getIndex(moves.size));
  return {
      b.create<arith::MaxSIOp>(start, lowering.getIndex(-margin)),
      b.create<arith::MinSIOp>(past, lowering.getIndex(input[axis] + margin))};
}

/// The length of the current bin, as an average counts it.
Value PoolingLowering::getLength(ScalarBuilder &b, int64_t i, bool exclusive) {
  DimExpr margin = 0;
  if (window) {
    const WindowAxis &moves = (*window)[i];
    // Paddle allows as much padding after the input as there is before it.
    margin = exclusive ? 0 : moves.before;
    if (moves.before == margin &&
        (margin - moves.getOverhang()).getRange().min >= 0)
      return lowering.getIndex(moves.size);
  }
  Bin bin = getBin(b, i, margin);
  return b.create<arith::SubIOp>(bin.end, bin.begin);
}

scf::ValueVector PoolingLowering::scanBin(ScalarBuilder &b, ValueRange indices,
                                          ValueRange initial, Step step) {
  SmallVector<Value> begins;
  SmallVector<Value> ends;
  for (int64_t i = 0; i < axes; ++i) {
    Bin bin = getBin(b, i);
    begins.push_back(bin.begin);
    ends.push_back(bin.end);
  }
  SmallVector<Value> steps(axes, buildIndex(b, 1));
  auto body = [&](OpBuilder &nested, Location loc, ValueRange place,
                  ValueRange carried) {
    ScalarBuilder inner(loc, nested);
    SmallVector<Value> source(indices);
    llvm::copy(place, source.begin() + getSpatialAxis(layout, 0));
    return step(inner, source, carried);
  };
  return scf::buildLoopNest(b, b.getLoc(), begins, ends, steps, initial, body)
      .results;
}

Value PoolingLowering::reduce(Value x, Arithmetic kind) {
  Type type = getElementTypeOrSelf(x);
  TypedAttr initial = getInitial(kind, wide);
  auto combine = [&](ScalarBuilder &b, Value partial, Value element) -> Value {
    element = convertScalar(b, element, type, wide);
    if (kind == Arithmetic::Add)
      return b.create<arith::AddFOp>(partial, element);
    // As in Paddle, a NaN survives only as a window's last element.
    return b.create<arith::SelectOp>(
        b.create<arith::CmpFOp>(arith::CmpFPredicate::OGT, partial, element),
        partial, element);
  };
  if (!window)
    return lowering.generate(
        shape, wide, [&](ScalarBuilder &b, ValueRange indices) {
          auto step = [&](ScalarBuilder &inner, ValueRange source,
                          ValueRange carried) -> scf::ValueVector {
            return {combine(inner, carried[0],
                            Lowering::extract(inner, x, source))};
          };
          Value start = b.create<arith::ConstantOp>(initial);
          return scanBin(b, indices, start, step).front();
        });

  bool isGlobal = llvm::all_of(*window, [](const WindowAxis &axis) {
    return axis.output == 1 && axis.before == 0 && axis.size == axis.input;
  });
  if (isGlobal) {
    auto spatial = llvm::to_vector(
        llvm::seq(getSpatialAxis(layout, 0), getSpatialAxis(layout, axes)));
    return lowering.reduceAxes(x, spatial, /*keepdim=*/true, kind, initial);
  }
  Dims sizes;
  for (const WindowAxis &axis : *window)
    sizes.push_back(axis.size);
  Lowering::Access windows =
      accessWindows(lowering, x, layout, *window, getInitial(kind, type));
  // Upstream's maximum keeps every NaN.
  if ((kind == Arithmetic::Add || !lowering.isForKernels()) &&
      (axes == 2 || layout == Layout::NHWC)) {
    using namespace linalg;
    return kind == Arithmetic::Add
               ? buildNamed<PoolingNchwSumOp, PoolingNhwcSumOp,
                            PoolingNdhwcSumOp>(windows.tensor, sizes, initial)
               : buildNamed<PoolingNchwMaxOp, PoolingNhwcMaxOp,
                            PoolingNdhwcMaxOp>(windows.tensor, sizes, initial);
  }
  return lowering.reduce(shape, wide, initial, sizes, windows,
                         [&](ScalarBuilder &b, ValueRange scalars) {
                           return combine(b, scalars[1], scalars[0]);
                         });
}

Value PoolingLowering::divideByArea(Value sums, bool exclusive) {
  return lowering.map(shape, wide, sums, [&](ScalarBuilder &b, ValueRange x) {
    Value area = getLength(b, 0, exclusive);
    for (int64_t i = 1; i < axes; ++i)
      area = b.createOrFold<arith::MulIOp>(area, getLength(b, i, exclusive));
    return b.create<arith::DivFOp>(x[0], convertIndex(b, area, wide));
  });
}

Value PoolingLowering::findMaximum(Value x, bool givePosition) {
  Type i32 = lowering.getI32Type();
  auto step = [&](ScalarBuilder &b, ValueRange source,
                  ValueRange best) -> scf::ValueVector {
    Value element = convertScalar(b, Lowering::extract(b, x, source),
                                  getElementTypeOrSelf(x), wide);
    Value position = source[getSpatialAxis(layout, 0)];
    for (int64_t i = 1; i < axes; ++i) {
      int64_t axis = getSpatialAxis(layout, i);
      position = b.create<arith::AddIOp>(
          b.create<arith::MulIOp>(position, lowering.getIndex(input[axis])),
          source[axis]);
    }
    Value isGreater =
        b.create<arith::CmpFOp>(arith::CmpFPredicate::OGT, element, best[0]);
    return {b.create<arith::SelectOp>(isGreater, element, best[0]),
            b.create<arith::SelectOp>(isGreater, convertIndex(b, position, i32),
                                      best[1])};
  };
  return lowering.generate(
      shape, givePosition ? i32 : wide,
      [&](ScalarBuilder &b, ValueRange indices) {
        Value lowest =
            b.create<arith::ConstantOp>(getInitial(Arithmetic::Maximum, wide));
        Value nowhere = b.create<arith::ConstantOp>(b.getI32IntegerAttr(-1));
        return scanBin(b, indices, {lowest, nowhere}, step)[givePosition];
      });
}

template <typename Op>
static Value lowerPooling(Op op, Lowering &lowering) {
  PoolingLowering pooling(op, op.getDataFormat(), lowering);
  Value result =
      op.getPoolingType() == PoolingType::Max
          ? pooling.reduce(op.getX(), Arithmetic::Maximum)
          : pooling.divideByArea(pooling.reduce(op.getX(), Arithmetic::Add),
                                 op.getExclusive());
  return lowering.convert(result, op.getType().getElementType());
}

static Value lowerLpPooling(LpPool2dOp op, Lowering &lowering) {
  Type type = op.getType().getElementType();
  PoolingLowering pooling(op, op.getDataFormat(), lowering);
  double norm = op.getNormType();
  if (std::isinf(norm) && norm > 0)
    return lowering.convert(pooling.reduce(op.getX(), Arithmetic::Maximum),
                            type);

  Type wide = getComputeType(type);
  auto raise = [&](Value x, double exponent) {
    return lowering.map(
        lowering.getShape(x), wide, x, [&](ScalarBuilder &b, ValueRange base) {
          return b.create<math::PowFOp>(
              base[0],
              b.create<arith::ConstantOp>(b.getFloatAttr(wide, exponent)));
        });
  };
  Value powers = raise(lowering.convert(op.getX(), wide), norm);
  return lowering.convert(
      raise(pooling.reduce(powers, Arithmetic::Add), 1 / norm), type);
}

template <typename Op>
static SmallVector<Value> lowerIndexedPooling(Op op, Lowering &lowering) {
  PoolingLowering pooling(op, Layout::NCHW, lowering);
  Value maxima = pooling.findMaximum(op.getX(), /*givePosition=*/false);
  return {lowering.convert(maxima, getElementTypeOrSelf(op.getX())),
          pooling.findMaximum(op.getX(), /*givePosition=*/true)};
}

void pdop::populatePoolingToLinalgPatterns(LinalgConversion &conversion,
                                           RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<Pool2dOp>(lowerPooling<Pool2dOp>);
  rules.add<Pool3dOp>(lowerPooling<Pool3dOp>);
  rules.add<LpPool2dOp>(lowerLpPooling);
  rules.add<MaxPool2dWithIndexOp>(lowerIndexedPooling<MaxPool2dWithIndexOp>);
  rules.add<MaxPool3dWithIndexOp>(lowerIndexedPooling<MaxPool3dWithIndexOp>);
}
