//===- WholeNumbers.cpp - Proving that floats are small integers ----------===//

#include "Encoding.h"
#include "PdOp/Dialect/Kernel/Kernel.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// The bounds of a value that is whole, or else NaN.
struct WholeRange {
  double min = -HUGE_VAL;
  double max = HUGE_VAL;
};

} // namespace

/// Takes a scalar or a tensor. Each op that it visits uses up some `patience`.
static std::optional<WholeRange> findWholeRange(Value value, int &patience) {
  Operation *op = value.getDefiningOp();
  if (!op || --patience < 0)
    return std::nullopt;
  if (APFloat constant(0.0); matchPattern(value, m_ConstantFloat(&constant))) {
    if (!constant.isInteger())
      return std::nullopt;
    return WholeRange{constant.convertToDouble(), constant.convertToDouble()};
  }
  if (isa<math::RoundEvenOp>(op))
    return WholeRange();
  if (isa<arith::SIToFPOp>(op) && op->getOperand(0).getType().isInteger(8))
    return WholeRange{INT8_MIN, INT8_MAX};
  if (isa<kernel::ComputeOp>(op))
    return findWholeRange(op->getRegion(0).front().back().getOperand(
                              cast<OpResult>(value).getResultNumber()),
                          patience);
  if (isa<tensor::CastOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp,
          tensor::ExtractOp, tensor::ReshapeOp>(op))
    return findWholeRange(op->getOperand(0), patience);
  if (!isa<arith::MaximumFOp, arith::MinimumFOp, arith::SelectOp>(op))
    return std::nullopt;

  ValueRange options = op->getOperands().take_back(2);
  std::optional<WholeRange> a = findWholeRange(options[0], patience);
  std::optional<WholeRange> b = findWholeRange(options[1], patience);
  if (!a || !b)
    return std::nullopt;
  return WholeRange{isa<arith::MaximumFOp>(op) ? std::max(a->min, b->min)
                                               : std::min(a->min, b->min),
                    isa<arith::MinimumFOp>(op) ? std::min(a->max, b->max)
                                               : std::max(a->max, b->max)};
}

bool pdop::holdsBytes(Value tensor) {
  int patience = 64;
  std::optional<WholeRange> range = findWholeRange(tensor, patience);
  return range && range->min >= INT8_MIN && range->max <= INT8_MAX;
}
