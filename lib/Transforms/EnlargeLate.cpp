//===- EnlargeLate.cpp - Convolving images while they are small -----------===//

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Interpolation.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Passes.h"
#include "Pointwise.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_ENLARGELATE
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static int64_t countChannels(Value image, Layout layout) {
  return cast<ShapedType>(image.getType())
      .getDimSize(getChannelAxis(layout, 4));
}

static bool isResized(Value image, Layout layout) {
  return image.getDefiningOp() &&
         TypeSwitch<Operation *, bool>(image.getDefiningOp())
             .Case<BicubicInterpOp, BilinearInterpOp, NearestInterpOp>(
                 [&](auto op) { return op.getDataFormat() == layout; })
             .Default(false);
}

/// The images whose channels make up the input of `op`.
static SmallVector<Value> getParts(Conv2dOp op) {
  auto concat = op.getInput().getDefiningOp<ConcatOp>();
  int64_t total = 0;
  if (concat)
    for (Value part : concat.getX())
      total += std::max<int64_t>(countChannels(part, op.getDataFormat()), 0);
  // Along any other axis, each part would have all the channels.
  if (!concat || total != op.getFilter().getType().getDimSize(1) ||
      llvm::any_of(concat.getX(), [&](Value part) {
        return countChannels(part, op.getDataFormat()) < 1;
      }))
    return {op.getInput()};
  return concat.getX();
}

static bool shouldGoFirst(Value part, Layout layout, ShapeTable &shapes) {
  // Resizing an element and adding it take as long as this many products.
  constexpr double kResizingCost = 32;
  constexpr int64_t kTypicalExtent = 512;
  if (!isResized(part, layout))
    return false;
  auto estimateSize = [&](Value image) {
    double size = 1;
    for (const DimExpr &extent : shapes.getShape(image))
      size *= static_cast<double>(
          extent.substitute([](unsigned) { return DimExpr(kTypicalExtent); })
              .getOffset());
    return std::max(size, 1.0);
  };
  double shrinkage =
      estimateSize(part.getDefiningOp()->getOperand(0)) / estimateSize(part);
  auto channels = static_cast<double>(countChannels(part, layout));
  return channels > 0 && channels * (1 - shrinkage) > kResizingCost;
}

namespace {

/// Rebuilds a convolution as a sum over the parts of its input.
class PartialConvolutions {
public:
  explicit PartialConvolutions(Conv2dOp op)
      : op(op), layout(op.getDataFormat()), builder(op),
        formula(builder, op.getLoc()) {}

  /// `goesFirst` has an item for each part.
  Value build(ArrayRef<bool> goesFirst);

private:
  /// Copies `model` for another input, and with the channels of `op`.
  Operation *repeat(Operation *model, Value input, Value shapedLike);
  Value convolve(Value image, ArrayRef<int64_t> channels);

  Conv2dOp op;
  Layout layout;
  OpBuilder builder;
  Formula formula;
};

} // namespace

Operation *PartialConvolutions::repeat(Operation *model, Value input,
                                       Value shapedLike) {
  Operation *copy = builder.clone(*model);
  copy->setOperand(0, input);
  auto type = cast<RankedTensorType>(shapedLike.getType());
  SmallVector<int64_t> shape(type.getShape());
  shape[getChannelAxis(layout, 4)] = op.getFilter().getType().getDimSize(0);
  copy->getResult(0).setType(type.clone(shape));
  return copy;
}

Value PartialConvolutions::convolve(Value image, ArrayRef<int64_t> channels) {
  Attribute constant;
  matchPattern(op.getFilter(), m_Constant(&constant));
  ConstantData filter = ConstantData::get(constant).value_or(ConstantData());
  int64_t outputs = filter.type.getDimSize(0);
  ElementsAttr part = makeConstant(
      filter.type.clone({outputs, static_cast<int64_t>(channels.size()), 1, 1}),
      [&](char *data) {
        auto *next = reinterpret_cast<float *>(data);
        for (int64_t output = 0; output < outputs; ++output)
          for (int64_t channel : channels)
            *next++ = static_cast<float>(
                filter.getFloat(output * filter.type.getDimSize(1) + channel));
      });
  Value weights = builder.create<ConstantOp>(op.getLoc(), part);
  Operation *copy = repeat(op, image, image);
  copy->setOperand(1, weights);
  return copy->getResult(0);
}

Value PartialConvolutions::build(ArrayRef<bool> goesFirst) {
  SmallVector<Value> terms;
  SmallVector<Tensor> rest;
  SmallVector<int64_t> restChannels;
  int64_t next = 0;
  for (auto [part, isFirst] : llvm::zip_equal(getParts(op), goesFirst)) {
    int64_t first = std::exchange(next, next + countChannels(part, layout));
    auto channels = llvm::to_vector(llvm::seq(first, next));
    if (!isFirst) {
      rest.push_back(formula(part));
      restChannels.append(channels);
      continue;
    }
    Operation *resizing = part.getDefiningOp();
    Value small = convolve(resizing->getOperand(0), channels);
    terms.push_back(repeat(resizing, small, part)->getResult(0));
  }
  if (!rest.empty())
    terms.push_back(convolve(rest.size() == 1
                                 ? rest.front()
                                 : concat(rest, getChannelAxis(layout, 4)),
                             restChannels));
  Value sum = terms.pop_back_val();
  for (Value term : terms)
    sum = builder.create<AddOp>(op.getLoc(), op.getType(), sum, term);
  sum.setType(op.getType());
  return sum;
}

namespace {

struct EnlargeLate : pdop::impl::EnlargeLateBase<EnlargeLate> {
  void runOnOperation() override {
    SmallVector<std::pair<Conv2dOp, SmallVector<bool>>> choices;
    for (Conv2dOp op : getOperation().getOps<Conv2dOp>())
      if (llvm::any_of(getParts(op),
                       [&](Value part) {
                         return isResized(part, op.getDataFormat());
                       }) &&
          isPointwise(op))
        choices.push_back({op, {}});
    if (choices.empty())
      return markAllAnalysesPreserved();
    FailureOr<ShapeTable> shapes = analyzeShapes(getOperation());
    if (failed(shapes))
      return signalPassFailure();
    for (auto &[op, goesFirst] : choices)
      for (Value part : getParts(op))
        goesFirst.push_back(shouldGoFirst(part, op.getDataFormat(), *shapes));
    // Backwards, since a rewrite changes what later convolutions read.
    for (auto &[op, goesFirst] : llvm::reverse(choices))
      if (llvm::is_contained(goesFirst, true))
        op.replaceAllUsesWith(PartialConvolutions(op).build(goesFirst));
    eraseDeadOps(getOperation());
  }
};

} // namespace
