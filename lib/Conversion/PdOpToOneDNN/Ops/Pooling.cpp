//===- Pooling.cpp - Pooling to oneDNN ------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Pooling.h"

#include "../Primitives.h"

using namespace mlir;
using namespace mlir::pdop;

static std::optional<onednn::PoolingAlgorithm>
getPoolingAlgorithm(Pool2dOp op, ShapeTable &shapes) {
  std::optional<Window> window = op.getWindow(shapes);
  // oneDNN's maximum drops a NaN, and a long sum of its would drift.
  constexpr int64_t kLargestWindow = 256;
  if (!window || op.getPoolingType() == PoolingType::Max ||
      shapes.simplify((*window)[0].size * (*window)[1].size).getRange().max >
          kLargestWindow)
    return std::nullopt;
  auto isNeverNegative = [&](auto margin) {
    return llvm::all_of(*window, [&](const WindowAxis &axis) {
      return shapes.simplify(margin(axis)).getRange().min >= 0;
    });
  };
  using Axis = const WindowAxis &;
  // The first and the last window must reach the input.
  if (!isNeverNegative([](Axis a) { return a.size - 1 - a.before; }) ||
      !isNeverNegative([](Axis a) { return a.size - 1 - a.getOverhang(); }))
    return std::nullopt;

  // Unless exclusive, Paddle counts the leading padding, and as much again at
  // the other end.
  if (op.getExclusive() || isNeverNegative([](Axis a) { return -a.before; }))
    return onednn::PoolingAlgorithm::AvgExcludePadding;
  if (isNeverNegative([](Axis a) { return a.before - a.getOverhang(); }))
    return onednn::PoolingAlgorithm::AvgIncludePadding;
  return std::nullopt;
}

static bool isPoolingTaken(Pool2dOp op, ShapeTable &shapes, bool isSelective) {
  return !isSelective && op.getType().getElementType().isF32() &&
         getPoolingAlgorithm(op, shapes);
}

static void replacePooling(Pool2dOp op, RewriterBase &rewriter,
                           LoweredShapes &shapes) {
  Window axes = op.getWindow(shapes.table).value();
  const WindowAxis &rows = axes[0];
  const WindowAxis &columns = axes[1];
  AxisMap toNHWC = getMapToNHWC(op.getDataFormat());
  PrimitiveBuilder primitive(op, toNHWC, rewriter, shapes);
  Value source = primitive.buildInput(op.getX(), toNHWC);
  SmallVector<Value> window = primitive.buildSizes({rows.size, columns.size});
  SmallVector<Value> strides =
      primitive.buildSizes({rows.stride, columns.stride});
  SmallVector<Value> padding =
      primitive.buildSizes({rows.before, max(rows.getOverhang(), 0),
                            columns.before, max(columns.getOverhang(), 0)});
  primitive.finish<onednn::PoolingOp>(
      source, window, strides, padding, primitive.buildDestination(),
      getPoolingAlgorithm(op, shapes.table).value());
}

void pdop::populatePoolingToOneDNNPatterns(OneDNNConversion &conversion,
                                           RewritePatternSet &patterns,
                                           ConversionTarget &target) {
  addPrimitive(conversion, patterns, target, isPoolingTaken, replacePooling);
}
