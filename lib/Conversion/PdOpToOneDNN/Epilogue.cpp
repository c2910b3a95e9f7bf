//===- Epilogue.cpp - What a primitive does after summing -----------------===//

#include "Epilogue.h"

#include "PdOp/Analysis/Epilogues.h"
#include "PdOp/Analysis/Exactness.h"
#include "PdOp/Dialect/OneDNN/OneDNN.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PostOps.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// Grows an epilogue one op at a time.
class EpilogueMatcher {
public:
  EpilogueMatcher(Value start, const AxisMap &toDestination, ShapeTable &shapes)
      : epilogue{start}, toDestination(toDestination), shapes(shapes),
        shape(shapes.getShape(start)), destination(toDestination.apply(shape)),
        isInexact(hasInexactSums(start.getDefiningOp<LinearOpInterface>())) {}

  /// Takes over the only user of the result so far, if that is possible.
  bool advance();

  Epilogue epilogue;

private:
  bool takeAsBias(OpOperand &use);
  bool takeAsPostOps(OpOperand &use);
  std::optional<EpilogueOperand> matchOperand(Value value);

  const AxisMap &toDestination;
  ShapeTable &shapes;
  Dims shape;
  Dims destination;
  bool isInexact;
};

} // namespace

/// Broadcasts other than these three would run oneDNN's reference code.
std::optional<EpilogueOperand> EpilogueMatcher::matchOperand(Value value) {
  AxisMap axes = toDestination.dropLeadingSources(
      static_cast<int64_t>(shape.size()) - getRank(value));
  Dims extents = axes.apply(shapes.getShape(value));
  bool isScalarOrPerChannel =
      product(ArrayRef(extents).drop_back()) == 1 &&
      (extents.back() == 1 || extents.back() == destination.back());
  if (isScalarOrPerChannel)
    std::fill(axes.sources.begin(), axes.sources.end() - 1, AxisMap::kUnit);
  else if (extents != destination)
    return std::nullopt;
  return EpilogueOperand{value, axes};
}

bool EpilogueMatcher::takeAsBias(OpOperand &use) {
  auto add = dyn_cast<AddOp>(use.getOwner());
  // A primitive may start its sum from the bias, which would spoil a count.
  if (!add || !isInexact || epilogue.bias || !epilogue.postOps.empty())
    return false;
  Value addend = add->getOperand(1 - use.getOperandNumber());
  std::optional<EpilogueOperand> bias = matchOperand(addend);
  if (!bias || product(shapes.getShape(addend)) != destination.back())
    return false;
  bias->axes.sources = {bias->axes.sources.back()};
  epilogue.bias = bias;
  return true;
}

bool EpilogueMatcher::takeAsPostOps(OpOperand &use) {
  PostOps postOps = getPostOps(use, isInexact);
  if (postOps.steps.empty() ||
      epilogue.postOps.size() + postOps.steps.size() > onednn::kMaxPostOps)
    return false;
  if (postOps.operand) {
    std::optional<EpilogueOperand> operand = matchOperand(postOps.operand);
    if (!operand)
      return false;
    epilogue.operands.push_back(*operand);
  }
  llvm::append_range(epilogue.postOps, postOps.steps);
  return true;
}

bool EpilogueMatcher::advance() {
  Operation *user = getNextInEpilogue(epilogue.result, shapes);
  if (!user)
    return false;
  OpOperand &use = *epilogue.result.use_begin();
  if (!takeAsBias(use) && !takeAsPostOps(use))
    return false;
  epilogue.result = user->getResult(0);
  return true;
}

Epilogue pdop::matchEpilogue(Operation *head, const AxisMap &toDestination,
                             ShapeTable &shapes) {
  EpilogueMatcher matcher(head->getResult(0), toDestination, shapes);
  for (bool open = true; open;)
    open = matcher.advance();
  return std::move(matcher.epilogue);
}
