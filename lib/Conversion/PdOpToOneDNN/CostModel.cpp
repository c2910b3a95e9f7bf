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

/// Only a constant is packed ahead of time. Generated code reads any other
/// matrix where it lies, which is cheap only if one side is short, as in
/// attention.
static bool needsPacking(Value matrix, ShapeTable &shapes) {
  constexpr int64_t kShortSide = 128;
  Dims shape = shapes.getShape(matrix);
  return !matchPattern(matrix, m_Constant()) && shape.size() >= 2 &&
         std::min(shape.end()[-2].getRange().max, shape.back().getRange().max) >
             kShortSide;
}

/// The channels of a tile share their inputs, or else each reads its own.
template <typename Op>
static bool hasUnfavourableFilter(Op op, ShapeTable &shapes) {
  if (op.getGroups() == 1)
    return false;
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
      .Case(
          [&](MatmulOp matmul) { return needsPacking(matmul.getY(), shapes); })
      // A generated loop does arithmetic as fast as the binary primitive, with
      // less to pay for each call, and fuses too: see docs/broadcasts.md.
      .Default([](Operation *) { return false; });
}
