//===- CostModel.cpp - oneDNN or generated code ---------------------------===//
//
// Generated kernels are specialised on their channel counts and cost nothing
// for a new shape, so oneDNN gets only what they do not tile well.
//
//===----------------------------------------------------------------------===//

#include "CostModel.h"

#include "PdOp/Dialect/PdOp/Ops/Convolution.h"
#include "PdOp/Dialect/PdOp/Ops/Matmul.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pdop;

/// A register tile streams all the weights, which is cheap only from cache.
/// oneDNN blocks for the cache too.
static bool mayOutgrowCache(Value weights, ShapeTable &shapes) {
  constexpr int64_t kCachedWeights = (1 << 20) / sizeof(float);
  return product(shapes.getShape(weights)).getRange().max > kCachedWeights;
}

template <typename Op>
static bool hasUnfavourableFilter(Op op, ShapeTable &shapes) {
  if (op.getGroups() == 1)
    return mayOutgrowCache(op.getFilter(), shapes);
  Dims filter = shapes.getShape(op.getFilter());
  bool isPlainDepthwise = filter[0] == op.getGroups() && filter[1] == 1;
  return !isPlainDepthwise;
}

/// Without overlap, a transposed convolution is a matrix product per pixel.
static bool mayOverlap(const Window &window) {
  return llvm::any_of(window, [](const WindowAxis &axis) {
    return axis.getSpan().getRange().max > axis.stride;
  });
}

bool pdop::isFasterInOneDNN(Operation *op, ShapeTable &shapes) {
  return TypeSwitch<Operation *, bool>(op)
      .Case<Conv2dOp, DepthwiseConv2dOp>([&](auto convolution) {
        return hasUnfavourableFilter(convolution, shapes);
      })
      .Case<Conv2dTransposeOp, DepthwiseConv2dTransposeOp>(
          [&](auto transposed) {
            return hasUnfavourableFilter(transposed, shapes) ||
                   mayOverlap(transposed.getWindow(shapes));
          })
      .Case([&](MatmulOp matmul) {
        // Only constants can be packed ahead of time.
        return !matchPattern(matmul.getY(), m_Constant()) ||
               mayOutgrowCache(matmul.getY(), shapes);
      })
      // A generated loop does arithmetic as fast as the binary primitive, with
      // less to pay for each call, and fuses too: see docs/broadcasts.md.
      .Default([](Operation *) { return false; });
}
