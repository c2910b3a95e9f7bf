//===- ScaleShift.cpp - Chains of arithmetic with constants ---------------===//

#include "ScaleShift.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "mlir/IR/Matchers.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

/// Reads a constant that broadcasts to `type` and varies along at most one
/// axis. That must be `axis`, if set, and becomes it otherwise.
static std::optional<SmallVector<double>>
readChannelConstant(Value value, RankedTensorType type,
                    std::optional<int64_t> &axis) {
  Attribute constant;
  matchPattern(value, m_Constant(&constant));
  std::optional<ConstantData> data = ConstantData::get(constant);
  if (!data || data->type.getRank() > type.getRank() || data->bytes.empty())
    return std::nullopt;
  int64_t position = type.getRank() - data->type.getRank();
  for (int64_t extent : data->type.getShape()) {
    if (extent != 1) {
      if (extent != type.getDimSize(position) ||
          axis.value_or(position) != position)
        return std::nullopt;
      axis = position;
    }
    ++position;
  }
  return llvm::map_to_vector(
      llvm::seq(data->isSplat ? 1 : data->type.getNumElements()),
      [&](int64_t offset) { return data->getFloat(offset); });
}

/// Appends `op`, which uses `input`. If that fails, `chain` is left unusable.
static LogicalResult extendChain(ScaleShift &chain, Value input,
                                 Operation *op) {
  if (!isa<AddOp, SubtractOp, MultiplyOp, DivideOp>(op))
    return failure();
  bool inputIsFirst = op->getOperand(0) == input;
  auto type = cast<RankedTensorType>(input.getType());
  bool isF32 = type.getElementType().isF32();
  if ((!isF32 && !type.getElementType().isF64()) ||
      (isa<DivideOp>(op) && !inputIsFirst))
    return failure();
  std::optional<SmallVector<double>> items = readChannelConstant(
      op->getOperand(inputIsFirst ? 1 : 0), type, chain.axis);
  if (!items)
    return failure();

  size_t count = std::max(chain.scale.size(), items->size());
  for (SmallVector<double> *list : {&*items, &chain.scale, &chain.shift})
    list->resize(count, double{list->front()});
  double largest = isF32 ? std::numeric_limits<float>::max()
                         : std::numeric_limits<double>::max();
  double smallest = isF32 ? std::numeric_limits<float>::min()
                          : std::numeric_limits<double>::min();
  for (auto [item, scale, shift] :
       llvm::zip_equal(*items, chain.scale, chain.shift)) {
    bool vanishes = scale == 0;
    if (isa<AddOp>(op)) {
      shift += item;
    } else if (isa<SubtractOp>(op)) {
      scale = inputIsFirst ? scale : -scale;
      shift = inputIsFirst ? shift - item : item - shift;
    } else {
      vanishes |= item == 0;
      for (double *part : {&scale, &shift})
        *part = isa<DivideOp>(op) ? *part / item : *part * item;
    }
    // Each comparison is false for a NaN.
    if (!(std::abs(scale) <= largest && std::abs(shift) <= largest &&
          std::isfinite(item) && (vanishes || std::abs(scale) >= smallest)))
      return failure();
  }
  return success();
}

std::optional<ScaleShift>
ScaleShift::match(Value input, Operation *first,
                  function_ref<bool(int64_t)> variesAlong) {
  ScaleShift chain;
  SmallVector<Operation *> ops;
  for (Operation *op = first; op && op->getBlock() == input.getParentBlock();) {
    ScaleShift longer = chain;
    if (failed(extendChain(longer, input, op)) ||
        (longer.axis && !variesAlong(*longer.axis)))
      break;
    chain = std::move(longer);
    ops.push_back(op);
    input = op->getResult(0);
    op = input.hasOneUse() ? *input.user_begin() : nullptr;
  }
  if (ops.empty())
    return std::nullopt;
  chain.ops = std::move(ops);
  return chain;
}

bool ScaleShift::scales() const {
  return llvm::any_of(scale, [](double item) { return item != 1; });
}

bool ScaleShift::shifts() const {
  return llvm::any_of(shift, [](double item) { return item != 0; });
}

Tensor pdop::buildChannelConstant(ArrayRef<double> items, Tensor like,
                                  std::optional<int64_t> axis) {
  SmallVector<int64_t> shape(like.getRank(), 1);
  if (axis)
    shape[*axis] = static_cast<int64_t>(items.size());
  ElementsAttr value =
      makeConstant(like.getType().clone(shape), [&](char *data) {
        if (like.getElementType().isF32())
          llvm::copy(items, reinterpret_cast<float *>(data));
        else
          llvm::copy(items, reinterpret_cast<double *>(data));
      });
  return like.getFormula().create<ConstantOp>(value);
}
