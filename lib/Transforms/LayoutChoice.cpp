//===- LayoutChoice.cpp - Which ops should change layout ------------------===//

#include "LayoutChoice.h"

#include "MinCut.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

bool pdop::canChangeToNHWC(Operation *op) {
  auto rule = dyn_cast<LayoutOpInterface>(op);
  return rule && rule.getCurrentLayout() != Layout::NHWC &&
         rule.canChangeLayout() &&
         llvm::all_of(
             op->getOperands().take_front(rule.getNumLayoutOperands()),
             [](Value operand) { return getRank(operand) <= kImageRank; }) &&
         llvm::all_of(
             op->getResults().take_front(rule.getNumLayoutResults()),
             [](Value result) { return getRank(result) == kImageRank; });
}

bool pdop::hasOneElement(Value tensor) {
  return llvm::all_of(cast<ShapedType>(tensor.getType()).getShape(),
                      [](int64_t extent) { return extent == 1; });
}

bool pdop::movesData(ArrayRef<DimExpr> shape, ArrayRef<int64_t> permutation) {
  SmallVector<int64_t> axes(permutation);
  llvm::erase_if(axes, [&](int64_t axis) { return shape[axis] == 1; });
  return !llvm::is_sorted(axes);
}

//===----------------------------------------------------------------------===//
// Costs
//===----------------------------------------------------------------------===//

/// Costs below that of a byte only decide between otherwise equal choices.
constexpr int64_t kCostPerByte = 256;
constexpr int64_t kReshapeCost = 1;
constexpr int64_t kMaxLostFusionCost = 16;

static int64_t getNominalExtent(const DimExpr &extent) {
  constexpr int64_t kNominal = 256;
  DenseMap<unsigned, int64_t> values;
  extent.walk([&](const Atom &atom) {
    if (atom->isSymbol())
      values[atom->symbol] =
          std::max(std::min(kNominal, atom->range.max), atom->range.min);
  });
  DimExpr nominal = extent.substitute([&](unsigned symbol) {
    return std::optional<DimExpr>(values.lookup(symbol));
  });
  return std::max<int64_t>(nominal.getConstant().value_or(kNominal), 1);
}

/// The cost of `passes` passes over all of `tensors`.
static int64_t getTrafficCost(ArrayRef<Value> tensors, int passes,
                              ShapeTable &shapes) {
  constexpr double kMaxBytes = 0x1p52;
  double total = 0;
  for (Value tensor : tensors) {
    double bytes = llvm::divideCeil(
        getElementTypeOrSelf(tensor).getIntOrFloatBitWidth(), 8);
    for (const DimExpr &extent : shapes.getShape(tensor))
      bytes *= static_cast<double>(getNominalExtent(extent));
    total += bytes;
  }
  return static_cast<int64_t>(std::min(total * passes, kMaxBytes)) *
         kCostPerByte;
}

static int64_t getTransposeCost(Value tensor, ShapeTable &shapes) {
  Dims shape = shapes.getShape(tensor);
  shape.insert(shape.begin(), kImageRank - shape.size(), 1);
  return movesData(shape, getPermutationTo(Layout::NHWC))
             ? getTrafficCost(tensor, /*passes=*/1, shapes)
             : kReshapeCost;
}

/// For each value in the epilogue of a linear op, how many ops a transpose of
/// it would cut off from that epilogue.
static DenseMap<Value, int64_t> getLostFusionCosts(Block &block) {
  SetVector<Operation *> continued;
  DenseSet<Operation *> inEpilogue;
  for (Operation &op : block)
    if ((isa<LinearOpInterface>(op) || inEpilogue.contains(&op)) &&
        op.hasOneUse() && op.user_begin()->hasTrait<Elementwise>() &&
        op.user_begin()->getBlock() == &block) {
      continued.insert(&op);
      inEpilogue.insert(*op.user_begin());
    }
  DenseMap<Value, int64_t> costs;
  for (Operation *op : llvm::reverse(continued)) {
    int64_t later = costs.lookup(op->user_begin()->getResult(0));
    costs[op->getResult(0)] = std::min(later + 1, kMaxLostFusionCost);
  }
  return costs;
}

//===----------------------------------------------------------------------===//
// The cut
//===----------------------------------------------------------------------===//

namespace {

/// Labels each definition and use of a tensor as transposed to NHWC or as kept.
/// A tensor costs a transpose unless all of its labels agree.
class LayoutGraph {
public:
  LayoutGraph(Block &block, ShapeTable &shapes);
  SmallVector<LayoutOpInterface> solve();

private:
  using Node = MinCut::Node;
  static constexpr Node kTransposed = MinCut::kSource;
  static constexpr Node kKept = MinCut::kSink;

  void addLayoutOp(LayoutOpInterface op);
  void addTranspose(TransposeOp op);
  void addValue(Value value, int64_t extraCost);

  ShapeTable &shapes;
  MinCut cut;
  SmallVector<std::pair<LayoutOpInterface, Node>> candidates;
  /// What is not listed is kept. A use without a label takes either layout.
  DenseMap<Value, Node> definitions;
  DenseMap<OpOperand *, std::optional<Node>> uses;
  /// The tensors whose definition or some use has been labelled.
  SetVector<Value> values;
};

} // namespace

LayoutGraph::LayoutGraph(Block &block, ShapeTable &shapes) : shapes(shapes) {
  for (Operation &op : block) {
    if (canChangeToNHWC(&op))
      addLayoutOp(cast<LayoutOpInterface>(op));
    else if (auto transpose = dyn_cast<TransposeOp>(op))
      addTranspose(transpose);
    else if (isa<Shape64Op>(op))
      uses[&op.getOpOperand(0)] = std::nullopt;
  }
  DenseMap<Value, int64_t> lostFusion = getLostFusionCosts(block);
  for (Value value : values)
    addValue(value, lostFusion.lookup(value));
}

void LayoutGraph::addLayoutOp(LayoutOpInterface op) {
  Node node = cut.addNode();
  candidates.emplace_back(op, node);
  SmallVector<Value> images;
  for (OpOperand &use :
       op->getOpOperands().take_front(op.getNumLayoutOperands())) {
    uses[&use] = node;
    images.push_back(use.get());
  }
  for (Value result : op->getResults().take_front(op.getNumLayoutResults())) {
    definitions[result] = node;
    images.push_back(result);
  }
  values.insert(images.begin(), images.end());

  // An op that assumes no layout cannot tell which one it is in.
  std::optional<Layout> preferred = op.getPreferredLayout();
  if (!preferred || !op.getCurrentLayout())
    return;
  int64_t penalty = getTrafficCost(images, /*passes=*/2, shapes);
  if (preferred == Layout::NHWC)
    cut.addEdge(kTransposed, node, penalty);
  else
    cut.addEdge(node, kKept, penalty);
}

void LayoutGraph::addTranspose(TransposeOp op) {
  SmallVector<int64_t> permutation = op.getPermutation();
  if (permutation.size() != kImageRank)
    return;
  if (permutation == getPermutationTo(Layout::NHWC)) {
    uses[&op.getXMutable()] = kTransposed;
  } else if (permutation == getPermutationTo(Layout::NCHW)) {
    definitions[op.getOut()] = kTransposed;
  } else if (movesData(shapes.getShape(op.getX()), permutation)) {
    // Composing it with a change of layout, on either side, costs nothing.
    uses[&op.getXMutable()] = std::nullopt;
    definitions[op.getOut()] = cut.addNode();
  }
  values.insert(op.getX());
  values.insert(op.getOut());
}

void LayoutGraph::addValue(Value value, int64_t extraCost) {
  if (hasOneElement(value) || matchPattern(value, m_Constant()))
    return;
  auto definition = definitions.find(value);
  SmallVector<Node> labels{
      definition == definitions.end() ? kKept : definition->second};
  for (OpOperand &use : value.getUses())
    if (std::optional<Node> label = uses.try_emplace(&use, kKept).first->second)
      labels.push_back(*label);
  cut.addHyperedge(labels, getTransposeCost(value, shapes) + extraCost);
}

SmallVector<LayoutOpInterface> LayoutGraph::solve() {
  llvm::BitVector isTransposed = cut.solve();
  SmallVector<LayoutOpInterface> chosen;
  for (auto [op, node] : candidates)
    if (isTransposed[node])
      chosen.push_back(op);
  return chosen;
}

SmallVector<LayoutOpInterface> pdop::chooseOpsToChange(Block &block,
                                                       ShapeTable &shapes) {
  return LayoutGraph(block, shapes).solve();
}
