//===- Framing.cpp - Lowering frame and overlap_add -----------------------===//

#include "PdOp/Dialect/PdOp/Ops/Framing.h"

#include "../Loops.h"

using namespace mlir;
using namespace mlir::pdop;

/// Turns a place among the frames into one in the signal.
template <typename Op>
static SmallVector<Scalar> locateInSignal(Op op, ArrayRef<Scalar> framed) {
  auto hop = static_cast<double>(op.getHopLength());
  if (op.getAxis() == 0) {
    SmallVector<Scalar> place(framed.drop_front());
    place.front() = framed.front() * hop + place.front();
    return place;
  }
  SmallVector<Scalar> place(framed.drop_back());
  place.back() = framed.back() * hop + place.back();
  return place;
}

static Value lowerFrame(FrameOp op, Lowering &lowering) {
  return lowering.rearrange(
      op.getX(), lowering.getShape(op.getOut()),
      [&](ScalarBuilder &b, SmallVector<Value> &indices) {
        auto framed = llvm::map_to_vector(
            indices, [&](Value index) { return Scalar(b, index); });
        indices = llvm::to_vector_of<Value>(locateInSignal(op, framed));
      });
}

static Value lowerOverlapAdd(OverlapAddOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Type type = op.getType().getElementType();
  Array x = loops.read(op.getX());
  Array sums =
      loops.allocateZeros(lowering.getShape(op.getOut()), getSumType(type));
  loops.forEachIndex(x.getShape(), {}, [&](ArrayRef<Scalar> framed) {
    sums.add(locateInSignal(op, framed), x.at(framed));
  });
  return lowering.convert(sums.finish(), type);
}

void pdop::populateFramingToLinalgPatterns(LinalgConversion &conversion,
                                           RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<FrameOp>(lowerFrame);
  rules.add<OverlapAddOp>(lowerOverlapAdd);
}
