//===- LayoutChoice.cpp - Which ops should change layout ------------------===//

#include "LayoutChoice.h"

#include "CurrentLayouts.h"
#include "MinCut.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "Transposes.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::pdop;

//===----------------------------------------------------------------------===//
// Costs
//===----------------------------------------------------------------------===//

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

static int64_t getNominalBytes(ArrayRef<Value> tensors, ShapeTable &shapes) {
  constexpr double kMaxBytes = 0x1p60;
  double total = 0;
  for (Value tensor : tensors) {
    double bytes = llvm::divideCeil(
        getElementTypeOrSelf(tensor).getIntOrFloatBitWidth(), 8);
    for (const DimExpr &extent : shapes.getShape(tensor))
      bytes *= static_cast<double>(getNominalExtent(extent));
    total += bytes;
  }
  return static_cast<int64_t>(std::min(total, kMaxBytes));
}

/// The bytes that a change of `tensor` from `layout` moves.
static int64_t getTransposeCost(Value tensor, Layout layout,
                                ShapeTable &shapes) {
  Dims shape = shapes.getShape(tensor);
  shape.insert(shape.begin(), kImageRank - shape.size(), 1);
  return movesData(shape, getPermutationTo(getOtherLayout(layout)))
             ? getNominalBytes(tensor, shapes)
             : 0;
}

/// For each value in the epilogue of a linear op, how many ops a transpose of
/// it would cut off from that epilogue.
static DenseMap<Value, int64_t>
getLostFusionCosts(Block &block, const CurrentLayouts &current) {
  // Each op of an epilogue, and the next one.
  llvm::MapVector<Operation *, Operation *> links;
  DenseSet<Operation *> inEpilogue;
  for (Operation &op : block) {
    if (!(isa<LinearOpInterface>(op) || inEpilogue.contains(&op)) ||
        !op.hasOneUse())
      continue;
    Operation *next = *op.user_begin();
    if (current.isChangeOfLayout(next) && next->hasOneUse())
      next = *next->user_begin();
    if (next->hasTrait<Elementwise>() && next->getBlock() == &block) {
      links[&op] = next;
      inEpilogue.insert(next);
    }
  }
  DenseMap<Value, int64_t> costs;
  for (auto [op, next] : llvm::reverse(links)) {
    int64_t later = costs.lookup(next->getResult(0));
    costs[op->getResult(0)] = later + 1;
  }
  return costs;
}

/// Whether the ops of `block` that assume a layout all assume NHWC.
static bool isWrittenInNHWC(Block &block) {
  return llvm::none_of(block.getOps<LayoutOpInterface>(), [](auto op) {
    return op.getCurrentLayout() == Layout::NCHW && hasChoiceOfLayout(op);
  });
}

//===----------------------------------------------------------------------===//
// The cut
//===----------------------------------------------------------------------===//

namespace {

/// Labels each definition and use of an image with a layout. An image costs a
/// transpose unless all of its labels agree.
class LayoutGraph {
public:
  LayoutGraph(Block &block, ShapeTable &shapes);
  SmallVector<LayoutChange> solve(LayoutPolicy policy);

private:
  using Node = MinCut::Node;

  static Node getFixedLabel(Layout layout) {
    return layout == Layout::NHWC ? MinCut::kSource : MinCut::kSink;
  }

  bool isCandidate(Operation *op) const;
  bool absorbsChange(Operation *op);
  Node labelDefinition(Value value);
  void labelUse(OpOperand &use, Layout layout, Node label);
  void addCostUnlessIn(Layout layout, Node node, int64_t cost);
  void addPreferences(LayoutPolicy policy);

  Block &block;
  ShapeTable &shapes;
  CurrentLayouts current;
  MinCut cut;
  llvm::MapVector<Operation *, Node> candidates;
  /// The labels of each image, by the value that defines it and the layout that
  /// it is read as. A value and its change of layout are one image.
  llvm::MapVector<std::pair<Value, Layout>, SmallVector<Node>> images;
};

} // namespace

LayoutGraph::LayoutGraph(Block &block, ShapeTable &shapes)
    : block(block), shapes(shapes), current(block) {
  DenseSet<OpOperand *> hasChoice;
  for (Operation &op : block) {
    if (current.isChangeOfLayout(&op) || isa<Shape64Op>(op) ||
        absorbsChange(&op)) {
      hasChoice.insert(&op.getOpOperand(0));
    } else if (isCandidate(&op)) {
      Node node = candidates[&op] = cut.addNode();
      for (OpOperand &use : getImageOperands(cast<LayoutOpInterface>(op))) {
        labelUse(use, current.get(&op), node);
        hasChoice.insert(&use);
      }
    }
  }
  // Every other use, in nested regions too, needs its operand as it is.
  block.walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands()) {
      auto type = dyn_cast<RankedTensorType>(use.get().getType());
      if (!type || type.getRank() != kImageRank || hasChoice.contains(&use))
        continue;
      Layout layout = current.get(use.get());
      labelUse(use, layout, getFixedLabel(layout));
    }
  });
}

/// Axes that keep their order in a change to NHWC may not in the other one.
bool LayoutGraph::isCandidate(Operation *op) const {
  return hasChoiceOfLayout(op) &&
         (current.get(op) == Layout::NCHW ||
          cast<LayoutOpInterface>(op).getNumLayoutResults() != 0);
}

/// A transpose that moves data anyway can change the layout on either side too.
bool LayoutGraph::absorbsChange(Operation *op) {
  auto transpose = dyn_cast<TransposeOp>(op);
  return transpose && transpose.getType().getRank() == kImageRank &&
         movesData(shapes.getShape(transpose.getX()),
                   transpose.getPermutation());
}

LayoutGraph::Node LayoutGraph::labelDefinition(Value value) {
  Operation *producer = value.getDefiningOp();
  if (producer && producer->getBlock() == &block && absorbsChange(producer))
    return cut.addNode();
  auto *candidate = candidates.find(producer);
  if (candidate != candidates.end() &&
      llvm::is_contained(getImageResults(cast<LayoutOpInterface>(producer)),
                         value))
    return candidate->second;
  return getFixedLabel(current.get(value));
}

/// `layout` is what the user takes its operand's present layout to be.
void LayoutGraph::labelUse(OpOperand &use, Layout layout, Node label) {
  Value value = use.get();
  if (isFreeToTranspose(value))
    return;
  if (Layout actual = current.get(value); layout != actual) {
    // The user needs the value as it is, and to change, a transpose of its own.
    labelUse(use, actual, getFixedLabel(actual));
    images[{value, layout}].append({getFixedLabel(layout), label});
    return;
  }
  if (current.isChangeOfLayout(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  SmallVector<Node> &labels = images[{value, current.get(value)}];
  if (labels.empty())
    labels.push_back(labelDefinition(value));
  labels.push_back(label);
}

void LayoutGraph::addCostUnlessIn(Layout layout, Node node, int64_t cost) {
  if (layout == Layout::NHWC)
    cut.addEdge(MinCut::kSource, node, cost);
  else
    cut.addEdge(node, MinCut::kSink, cost);
}

void LayoutGraph::addPreferences(LayoutPolicy policy) {
  // A model that was exported as NHWC gains no transposes.
  bool mayPreferNCHW = !isWrittenInNHWC(block);
  for (auto [candidate, node] : candidates) {
    auto op = cast<LayoutOpInterface>(candidate);
    std::optional<Layout> preferred = op.getPreferredLayout(policy);
    // An op that assumes no layout cannot tell which one it is in.
    if (!preferred || !op.getCurrentLayout() ||
        (preferred == Layout::NCHW && !mayPreferNCHW))
      continue;
    SmallVector<Value> touched;
    llvm::append_range(touched, getImageResults(op));
    for (OpOperand &use : getImageOperands(op))
      touched.push_back(use.get());
    addCostUnlessIn(*preferred, node, 2 * getNominalBytes(touched, shapes));
  }
}

SmallVector<LayoutChange> LayoutGraph::solve(LayoutPolicy policy) {
  addPreferences(policy);
  for (const auto &[image, labels] : images)
    cut.addHyperedge(labels,
                     getTransposeCost(image.first, image.second, shapes));
  cut.keepCheapestCuts();

  // Of the ways to move the fewest bytes, take few transposes and long
  // epilogues. Of those, take the smallest change.
  DenseMap<Value, int64_t> lostFusion = getLostFusionCosts(block, current);
  for (const auto &[image, labels] : images)
    cut.addHyperedge(labels, 1 + lostFusion.lookup(image.first));
  cut.keepCheapestCuts();
  for (auto [op, node] : candidates)
    addCostUnlessIn(current.get(op), node, 1);

  llvm::BitVector isNHWC = cut.solve();
  SmallVector<LayoutChange> changes;
  for (auto [op, node] : candidates)
    if (Layout target = isNHWC[node] ? Layout::NHWC : Layout::NCHW;
        target != current.get(op))
      changes.push_back({cast<LayoutOpInterface>(op), target});
  return changes;
}

SmallVector<LayoutChange> pdop::chooseLayouts(Block &block, ShapeTable &shapes,
                                              LayoutPolicy policy) {
  return LayoutGraph(block, shapes).solve(policy);
}
